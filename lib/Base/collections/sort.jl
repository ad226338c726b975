# Sorting arrays and tuples, wholly or in part, and finding the permutation that would.

const Positions = Union{Integer,OrdinalRange}

function issorted(itr, order::Ordering)
    next = iterate(itr)
    next === nothing && return true
    previous = next[1]
    for x in Iterators.rest(itr, next[2])
        lt(order, x, previous) && return false
        previous = x
    end
    return true
end

issorted(itr; lt=isless, by=identity, rev=nothing, order::Ordering=Forward) = issorted(itr, ord(lt, by, rev, order))

## Sorting

function sort!(v::AbstractVector, alg::Algorithm, order::Ordering)
    return is_local(v) ? sort!(v, firstindex(v), lastindex(v), alg, order) : sort_lines!(v, 1, order)
end

function sort!(v::AbstractVector; alg::Algorithm=DEFAULT_STABLE, lt=isless, by=identity, rev=nothing,
               order::Ordering=Forward, scratch=nothing, dims::Integer=1)
    check_sort_dimension(v, dims)
    return sort!(v, alg, ord(lt, by, rev, order))
end

function sort!(A::AbstractArray; dims::Integer, alg::Algorithm=DEFAULT_STABLE, lt=isless, by=identity, rev=nothing,
               order::Ordering=Forward, scratch=nothing)
    return sort_lines!(A, dims, ord(lt, by, rev, order))
end

function check_sort_dimension(A::AbstractArray, dim::Integer)
    return 1 <= dim <= ndims(A) || throw(ArgumentError("dimension out of range"))
end

# Sorts each line of elements along `dim`.
function sort_lines!(A::AbstractArray, dim::Integer, order::Ordering)
    check_sort_dimension(A, dim)
    return isempty(A) ? A : sort_along!(residence(A), A, Int(dim), order)
end

function sort_along!(::Local, A::AbstractArray, dim::Int, order::Ordering)
    n = size(A, dim)
    stride = prod(ntuple(d -> d < dim ? size(A, d) : 1, ndims(A)))
    line = Vector{eltype(A)}(undef, n)
    for block in firstindex(A):stride*n:lastindex(A), start in block:block+stride-1
        for i in 1:n
            line[i] = A[start+(i-1)*stride]
        end
        sort_span!(line, 1, n, order)
        for i in 1:n
            A[start+(i-1)*stride] = line[i]
        end
    end
    return A
end

sort(A::AbstractArray; keywords...) = sort!(copymutable(A); keywords...)
sort(items::Union{KeySet,ValueIterator}; keywords...) = sort!(collect(items); keywords...)

function sort(t::NTuple{N,T}; lt=isless, by=identity, rev=nothing, order::Ordering=Forward) where {N,T}
    ordering = ord(lt, by, rev, order)
    N <= 16 && return afoldl((sorted, x) -> insert_sorted(sorted, x, ordering), (), t...)
    items = sort!(collect(t), DEFAULT_STABLE, ordering)
    return ntuple(i -> items[i], Val(N))
end

insert_sorted(::Tuple{}, x, order::Ordering) = (x,)
@inline function insert_sorted(sorted::Tuple, x, order::Ordering)
    return lt(order, x, sorted[1]) ? (x, sorted...) : (sorted[1], insert_sorted(tail(sorted), x, order)...)
end

function sortslices(A::AbstractArray; dims::Union{Integer,Tuple{Vararg{Integer}}}, keywords...)
    slices = vec(eachslice(A; dims))
    result = similar(A)
    for (dest, i) in zip(eachslice(result; dims), sortperm(slices; keywords...))
        dest .= slices[i]
    end
    return result
end

## Permutations

function sortperm(A::AbstractArray; keywords...)
    return sortperm!(new_indices(A), A; keywords...)
end

new_indices(A::AbstractArray) = is_local(A) ? similar(Array{Int}, axes(A)) : similar(A, Int)

function sortperm!(indices::AbstractArray{<:Integer}, A::AbstractArray; alg::Algorithm=DEFAULT_STABLE, lt=isless,
                   by=identity, rev=nothing, order::Ordering=Forward, initialized::Bool=false, scratch=nothing,
                   dims::Integer=ndims(A) == 1 ? 1 : throw(UndefKeywordError(:dims)))
    check_index_array(indices, A)
    check_sort_dimension(A, dims)
    return sortperm_along!(residence(A), indices, A, Int(dims), ord(lt, by, rev, order))
end

# The sort is stable, so equal elements need no comparison of their indices.
function sortperm_along!(::Local, indices::AbstractArray, A::AbstractArray, dim::Int, order::Ordering)
    number_elements!(indices, A)
    by_element = By(i -> @inbounds(A[i]), order)
    return ndims(A) == 1 ? sort!(indices, DEFAULT_STABLE, by_element) : sort_lines!(indices, dim, by_element)
end

function check_index_array(indices::AbstractArray, A::AbstractArray)
    axes(indices) == axes(A) ||
        throw(ArgumentError("the indices have the axes $(axes(indices)), but the array $(axes(A))"))
    return nothing
end

function number_elements!(indices::AbstractArray, A::AbstractArray)
    check_index_array(indices, A)
    for i in firstindex(A):lastindex(A)
        indices[i] = i
    end
    return indices
end

## In part

function partialsort!(v::AbstractVector, k::Positions, order::Ordering)
    checkbounds(v, k)
    is_local(v) || return selected(sort_lines!(v, 1, order), k)
    isempty(k) || select_span!(v, firstindex(v), lastindex(v), Int(minimum(k)), Int(maximum(k)), order)
    return selected(v, k)
end

selected(v::AbstractVector, k::OrdinalRange) = view(v, k)
selected(v::AbstractVector, k::Integer) = is_local(v) ? v[k] : collect(view(v, k:k))[1]

function partialsort!(v::AbstractVector, k::Positions; lt=isless, by=identity, rev=nothing, order::Ordering=Forward)
    return partialsort!(v, k, ord(lt, by, rev, order))
end

partialsort(v::AbstractVector, k::Positions; keywords...) = partialsort!(copymutable(v), k; keywords...)

function partialsortperm!(indices::AbstractVector{<:Integer}, v::AbstractVector, k::Positions; lt=isless, by=identity,
                          rev=nothing, order::Ordering=Forward, initialized::Bool=false)
    is_local(v) || return selected(sortperm!(indices, v; lt, by, rev, order), k)
    return partialsort!(number_elements!(indices, v), k, Perm(ord(lt, by, rev, order), v))
end

function partialsortperm(v::AbstractVector, k::Positions; keywords...)
    return partialsortperm!(new_indices(v), v, k; keywords...)
end

module Sort
using ..Base: Algorithm, DEFAULT_STABLE, DEFAULT_UNSTABLE, InsertionSort, QuickSort, MergeSort, PartialQuickSort
export Algorithm, DEFAULT_STABLE, DEFAULT_UNSTABLE, InsertionSort, QuickSort, MergeSort, PartialQuickSort
end

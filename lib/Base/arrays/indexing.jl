# Reading and writing with any indices. An array type gives scalar indexing in its own IndexStyle. Other
# scalar indices are converted to that, and a slice is a copy from or to a view.

is_canonical(A::AbstractArray{T,N}, I::Tuple{Vararg{Int}}) where {T,N} =
    length(I) == (IndexStyle(A) isa IndexLinear ? 1 : N)
is_canonical(::AbstractArray, ::Tuple) = false

@inline function canonical_indices(A::AbstractArray{T,N}, I::Tuple) where {T,N}
    IndexStyle(A) isa IndexLinear && return (linear_index(axes(A), I),)
    length(I) == 1 && return subscripts(axes(A), I[1])
    return ntuple(d -> d <= length(I) ? I[d] : Int(first(axes(A, d))), Val(N))
end

@propagate_inbounds function getindex(A::AbstractArray, I...)
    is_canonical(A, I) && throw(CanonicalIndexError("getindex", typeof(A)))
    J = to_indices(A, I)
    is_canonical(A, J) && return A[J...]
    @boundscheck checkbounds(A, J...)
    J isa Tuple{Vararg{Int}} && return @inbounds A[canonical_indices(A, J)...]
    return take_slice(A, J)
end

@propagate_inbounds function setindex!(A::AbstractArray, x, I...)
    is_canonical(A, I) && throw(CanonicalIndexError("setindex!", typeof(A)))
    J = to_indices(A, I)
    is_canonical(A, J) && return setindex!(A, x, J...)
    @boundscheck checkbounds(A, J...)
    J isa Tuple{Vararg{Int}} && return @inbounds setindex!(A, x, canonical_indices(A, J)...)
    return put_slice!(A, x, J)
end

function take_slice(A::AbstractArray, I::Tuple)
    source = unsafe_view(A, I...)
    return copy_elements!(similar(A, eltype(A), to_shape(axes(source))), source)
end

function put_slice!(A::AbstractArray, X::AbstractArray, I::Tuple)
    dest = unsafe_view(A, stable_indices(A, I)...)
    fills_slice(size(X), size(dest)) || throw_assignment_mismatch(size(X), size(dest))
    assign_elements!(dest, X)
    return A
end

put_slice!(::AbstractArray, x, ::Tuple) = throw(ArgumentError(
    "indexed assignment with a single value to possibly many locations is not supported; perhaps use broadcasting `.=` instead?"))

# A vector or a row fills a slice of any shape, and anything fills a vector.
function fills_slice(from::Tuple, to::Tuple)
    prod(from) == prod(to) || return false
    return length(from) <= 1 || length(to) <= 1 || (length(from) == 2 && from[1] == 1) || same_squeezed(from, to)
end

# Whether two sizes agree once the dimensions of size 1 are left out.
function same_squeezed(a::Tuple, b::Tuple)
    i, j = 1, 1
    while i <= length(a) && j <= length(b)
        if a[i] == b[j]
            i, j = i + 1, j + 1
        elseif a[i] == 1
            i += 1
        elseif b[j] == 1
            j += 1
        else
            return false
        end
    end
    return true
end

describe_size(dims::Tuple) = length(dims) > 1 ? join(dims, '×') : "$(prod(dims))-element"
@device describe_size(dims::Tuple) = dims

@noinline throw_assignment_mismatch(from::Tuple, to::Tuple) =
    throw(DimensionMismatch("tried to assign $(describe_size(from)) array to $(describe_size(to)) destination"))

## Lookups that may miss

get(A::AbstractArray, i::Union{Integer,CartesianIndex}, default) = checkbounds(Bool, A, i) ? A[i] : default
get(A::AbstractArray, I::Tuple{Vararg{Integer}}, default) = checkbounds(Bool, A, I...) ? A[I...] : default
get(A::AbstractArray, r::AbstractRange, default) = map(i -> get(A, i, default), r)
get(f::Union{Function,Type}, A::AbstractArray, i::Union{Integer,CartesianIndex}) = checkbounds(Bool, A, i) ? A[i] : f()
get(f::Union{Function,Type}, A::AbstractArray, I::Tuple{Vararg{Integer}}) = checkbounds(Bool, A, I...) ? A[I...] : f()

isassigned(A::AbstractArray, I::Union{Integer,CartesianIndex}...) =
    checkbounds(Bool, A, I...) && holds_value(A, canonical_indices(A, to_indices(A, I)))

holds_value(A::Union{Array,Memory}, I::Tuple) = Core.memory_isset(A.ptr, I[1] - 1)
function holds_value(A::AbstractArray, I::Tuple)
    isbitstype(eltype(A)) && return true
    try
        A[I...]
        return true
    catch e
        e isa UndefRefError || rethrow()
        return false
    end
end

getindex(t::Tuple, I::CartesianIndex{1}) = t[I.I[1]]
getindex(x::Number, ::CartesianIndex{0}) = x
getindex(x::Ref, ::CartesianIndex{0}) = x[]

# Searching by a predicate, and for the largest and smallest.

const Indexed = Union{AbstractArray,Tuple}

## The first and the last

function findnext(f::Function, A::Indexed, start::Union{Integer,CartesianIndex})
    indices = keys(A)
    from = position_of(A, start)
    from < firstindex(A) && throw(BoundsError(A, start))
    is_local(A) ||
        return found_key(A, minimum(matching_positions(f, A, from:lastindex(A), typemax(Int)); init=typemax(Int)))
    for i in from:lastindex(A)
        f(@inbounds A[i]) && return @inbounds indices[i]
    end
    return nothing
end

function findprev(f::Function, A::Indexed, start::Union{Integer,CartesianIndex})
    indices = keys(A)
    from = position_of(A, start)
    from > lastindex(A) && throw(BoundsError(A, start))
    is_local(A) || return found_key(A, maximum(matching_positions(f, A, firstindex(A):from, 0); init=0))
    for i in from:-1:firstindex(A)
        f(@inbounds A[i]) && return @inbounds indices[i]
    end
    return nothing
end

position_of(A, i::Integer) = Int(i)

# An index past either end stands for that end, which is where `nextind` and `prevind` leave a search.
function position_of(A, I::CartesianIndex)
    I > last(CartesianIndices(axes(A))) && return lastindex(A) + 1
    I < first(CartesianIndices(axes(A))) && return firstindex(A) - 1
    return LinearIndices(axes(A))[I]
end

matching_positions(f, A::AbstractArray, span, otherwise::Int) =
    broadcast((x, i) -> f(x) ? i : otherwise, view(A, span), span)
found_key(A::AbstractArray, i::Int) = checkbounds(Bool, A, i) ? keys(A)[i] : nothing

findnext(A, start) = findnext(identity, A, start)
findprev(A, start) = findprev(identity, A, start)
findfirst(A) = findfirst(identity, A)
findlast(A) = findlast(identity, A)
findfirst(f::Function, A::Indexed) = findnext(f, A, firstindex(A))
findlast(f::Function, A::Indexed) = findprev(f, A, lastindex(A))

function findfirst(f::Function, collection)
    for (key, x) in pairs(collection)
        f(x) && return key
    end
    return nothing
end

function findlast(f::Function, collection)
    for (key, x) in reverse!(vec(collect(pairs(collection))))
        f(x) && return key
    end
    return nothing
end

## All

findall(collection) = findall(identity, collection)
findall(mask::AbstractArray{Bool}) = find_true(residence(mask), mask)
findall(f::Function, A::AbstractArray) = findall(broadcast(x -> f(x)::Bool, A))
findall(f::Function, A::AbstractArray{T,0}) where {T} = findall(fill(f(A[])::Bool))

function findall(f::Function, collection)
    found = Vector{eltype(keys(collection))}()
    for (key, x) in pairs(collection)
        f(x) && push!(found, key)
    end
    return found
end

function find_true(::Local, mask::AbstractArray{Bool})
    found = new_array(keytype(mask), (count(mask),))
    fold_indices(1, axes(mask)) do k, I
        @inline
        @inbounds(mask[I...]) || return k
        @inbounds found[k] = ndims(mask) == 1 ? I[1] : CartesianIndex(I)
        return k + 1
    end
    return found
end

function indexin(items, B::AbstractArray)
    places = Dict{eltype(B),keytype(B)}()
    for key in keys(B)
        get!(places, B[key], key)
    end
    return collect(Union{Nothing,keytype(B)}, Generator(x -> get(places, x, nothing), items))
end

## The largest and the smallest

# Whether `x` takes over from `best`. NaN and `missing` win both ways, and the first of equals stays.
beats_max(x, best) = isless(best, x)
beats_min(x, best) = isunordered(x) || isunordered(best) ? isless(best, x) : isless(x, best)

# The best of the `(value, label)` that `score` gives for each item.
best_of(beats::B, score::F, itr) where {B,F} =
    fold_left(score, (best, next) -> beats(next[1], best[1]) ? next : best, itr, NoInit())

function find_extreme(::Local, beats::B, f::F, A, dims) where {B,F}
    dims isa Colon || return extremes_along(beats, f, A, dims)
    A isa Indexed && return best_of(beats, k -> (f(@inbounds A[k]), k), keys(A))
    return best_of(beats, item -> (f(item[2]), item[1]), pairs(A))
end

function extremes_along(beats::B, f::F, A::AbstractArray, dims) where {B,F}
    check_region(dims)
    found = map(CartesianIndices(reduced_indices(A, dims))) do I
        value, k = find_extreme(Local(), beats, f, reduced_slice(A, dims, I), :)
        return value, k isa Int ? k + I[1] - 1 : k + I - oneunit(I)
    end
    return map(first, found), map(last, found)
end

for (find, find!, arg, beats) in ((:findmax, :findmax!, :argmax, :beats_max),
    (:findmin, :findmin!, :argmin, :beats_min))
    @eval begin
        $find(f, collection; dims=:) = find_extreme(residence(collection), $beats, f, collection, dims)
        $find(collection; dims=:) = find_extreme(residence(collection), $beats, identity, collection, dims)
        $arg(collection; dims=:) = $find(collection; dims)[2]
        $arg(f, domain) = best_of($beats, x -> (f(x), x), domain)[2]

        function $find!(values::AbstractArray, places::AbstractArray, A::AbstractArray)
            found = $find(A; dims=filter(d -> size(values, d) == 1, 1:ndims(A)))
            length(found[1]) == length(values) == length(places) ||
                throw(DimensionMismatch("cannot reduce an array of size $(size(A)) into one of size $(size(values))"))
            return copyto!(values, found[1]), copyto!(places, found[2])
        end
    end
end

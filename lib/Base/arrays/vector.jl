# Adding and removing several elements of a vector at once.

function append!(v::AbstractVector, items)
    if items isa AbstractArray
        n, source = length(v), unalias(v, items)
        count = length(source)
        resize!(v, n + count)
        return copyto!(v, firstindex(v) + n, source, firstindex(source), count)
    end
    for x in items
        push!(v, x)
    end
    return v
end

function prepend!(v::Vector{T}, items) where {T}
    added = collect(T, items)
    grow_front!(v, length(added))
    return copyto!(v, added)
end

append!(v::AbstractVector, a, b, rest...) = foldl(append!, (a, b, rest...); init=v)
prepend!(v::AbstractVector, a, b, rest...) = foldl(prepend!, reverse((a, b, rest...)); init=v)

function push!(v::AbstractVector{T}, x) where {T}
    item = convert(T, x)
    resize!(v, length(v) + 1)
    v[end] = item
    return v
end

function popat!(v::Vector, i::Integer)
    x = v[i]
    deleteat!(v, i)
    return x
end
popat!(v::Vector, i::Integer, default) = 1 <= i <= length(v) ? popat!(v, i) : default

function deleteat!(v::Vector, indices)
    indices isa AbstractUnitRange &&
        return isempty(indices) ? v : delete_at!(v, Int(first(indices)), Int(length(indices)))
    return keep_where!(v, map(!, selection(v, indices)))
end
keepat!(v::AbstractVector, indices) = keep_where!(v, selection(v, indices))

# The mask that sorted indices stand for.
function selection(v::AbstractVector, indices)
    indices isa AbstractVector{Bool} && (checkbounds(v, indices); return indices)
    mask, previous = falses(length(v)), typemin(Int)
    for i in indices
        checkbounds(v, i)
        i > previous || throw(ArgumentError("indices must be unique and sorted"))
        mask[i] = true
        previous = Int(i)
    end
    return mask
end

function keep_where!(v::AbstractVector, mask::AbstractVector{Bool})
    kept = 0
    for i in 1:length(v)
        mask[i] && unsafe_copyto!(v, kept += 1, v, i, 1)
    end
    return resize!(v, kept)
end

splice!(v::Vector, i::Integer, replacement=()) = splice!(v, i:i, replacement)[1]

function splice!(v::Vector{T}, r::AbstractUnitRange{<:Integer}, replacement=()) where {T}
    removed, added = v[r], collect(T, replacement)
    start, extra = Int(first(r)), length(added) - length(r)
    extra > 0 && grow_at!(v, start, extra)
    extra < 0 && delete_at!(v, start, -extra)
    copyto!(v, start, added)
    return removed
end

function splice!(v::Vector, indices)
    removed = eltype(v)[v[i] for i in indices]
    deleteat!(v, indices)
    return removed
end

# Reversing, rotating, shifting and repeating, each as a copy from or to views.

function reversed_view(A::AbstractArray{T,N}, dims) where {T,N}
    dims isa Colon || count(d -> d in dims, 1:N) == length(dims) ||
        throw(ArgumentError("invalid dimensions $dims in reverse"))
    direction(axis, backwards) = backwards ? (last(axis):-1:first(axis)) : (first(axis):1:last(axis))
    return unsafe_view(A, ntuple(d -> direction(axes(A, d), has_dim(dims, d)), Val(N))...)
end

reverse(A::AbstractArray; dims=:) = copy_elements!(similar(A), reversed_view(A, dims))
reverse(v::AbstractVector, start::Integer, stop::Integer=lastindex(v)) = reverse!(copymutable(v), start, stop)

reverse!(A::AbstractArray; dims=:) =
    A isa AbstractVector && dims isa Colon ? reverse!(A, firstindex(A)) : copy_elements!(A, reverse(A; dims))

function reverse!(v::AbstractVector, start::Integer, stop::Integer=lastindex(v))
    start < stop || return v
    checkbounds(v, start:stop)
    is_local(v) || return (v[start:stop] = v[stop:-1:start]; v)
    for k in 0:((stop-start-1)>>1)
        @inbounds v[start+k], v[stop-k] = v[stop-k], v[start+k]
    end
    return v
end
reverseind(v::AbstractVector, i::Integer) = firstindex(v) + lastindex(v) - i

rot180(A::AbstractMatrix) = reverse(A)
rotl90(A::AbstractMatrix) = permutedims(reversed_view(A, 2))
rotr90(A::AbstractMatrix) = permutedims(reversed_view(A, 1))
rot180(A::AbstractMatrix, k::Integer) = isodd(k) ? rot180(A) : copy(A)
rotr90(A::AbstractMatrix, k::Integer) = rotl90(A, -mod(k, 4))
rotl90(A::AbstractMatrix, k::Integer) =
    mod(k, 4) == 1 ? rotl90(A) : mod(k, 4) == 3 ? rotr90(A) : rot180(A, mod(k, 4) ÷ 2)

## Shifts

circshift(A::AbstractArray, shifts) = circshift!(similar(A), A, shifts)
circshift!(v::AbstractVector, shift::Integer) = copy_elements!(v, circshift(v, shift))

# Each dimension splits in two parts that swap places, which makes 2^N blocks.
function circshift!(dest::AbstractArray, src::AbstractArray{T,N}, shifts) where {T,N}
    mightalias(dest, src) && throw(ArgumentError("dest and src must be separate arrays"))
    axes(dest) == axes(src) ||
        throw(ArgumentError("indices of src and dest must match (got $(axes(src)) and $(axes(dest)))"))
    isempty(src) && return dest
    by = ntuple(d -> d <= length(shifts) ? mod(Int(shifts[d]), size(src, d)) : 0, Val(N))
    for part in CartesianIndices(map(k -> k == 0 ? 1 : 2, by))
        from = map((axis, k, p) -> p == 1 ? (first(axis):(last(axis)-k)) : ((last(axis)-k+1):last(axis)), axes(src),
            by, part.I)
        to = map((axis, k, p) -> p == 1 ? ((first(axis)+k):last(axis)) : (first(axis):(first(axis)+k-1)), axes(src),
            by, part.I)
        copy_elements!(unsafe_view(dest, to...), unsafe_view(src, from...))
    end
    return dest
end

function circcopy!(dest::AbstractArray, src::AbstractArray)
    size(dest) == size(src) ||
        throw(DimensionMismatch("src and dest must have the same sizes (got $(size(src)) and $(size(dest)))"))
    shifts = map((to, from) -> first(from) - first(to), axes(dest), axes(src))
    return copy_elements!(dest, circshift(collect(src), shifts))
end

## Repeats

repeat(A::AbstractArray, count::Integer, counts::Integer...) = repeat(A; outer=(count, counts...))

function repeat(A::AbstractArray; inner=nothing, outer=nothing)
    each, whole = repeat_counts(inner), repeat_counts(outer)
    inner === nothing || length(each) >= ndims(A) ||
        throw(ArgumentError(
            "number of inner repetitions ($(length(each))) cannot be less than number of dimensions of input array ($(ndims(A)))"))
    N = max(ndims(A), length(each), length(whole))
    sources = ntuple(d -> repeated_axis(axes(A, d), get(each, d, 1), get(whole, d, 1)), Val(N))
    return take_slice(A, sources)
end

repeat_counts(::Nothing) = ()
function repeat_counts(counts)
    all(n -> n >= 0, counts) || throw(ArgumentError("no repetition count may be negative; got $counts"))
    return map(Int, Tuple(counts))
end

# The index that each place along a dimension is copied from.
function repeated_axis(axis::AbstractUnitRange, each::Int, whole::Int)
    indices = new_array(Int, (each * length(axis) * whole,))
    k = 0
    for _ in 1:whole, i in axis, _ in 1:each
        @inbounds indices[k+=1] = i
    end
    return indices
end

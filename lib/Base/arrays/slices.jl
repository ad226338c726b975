# An array of views: `eachrow`, `eachcol` and `eachslice`; and `mapslices`.

abstract type AbstractSlices{T,N} <: AbstractArray{T,N} end

# For each of the parent's dimensions, `slicemap` has `:` or the dimension of the slices that runs along it.
struct Slices{P,SM,AX,S,N} <: AbstractSlices{S,N}
    parent::P
    slicemap::SM
    axes::AX
end

const RowSlices{P<:AbstractMatrix,AX,S<:AbstractVector} = Slices{P,Tuple{Int,Colon},AX,S,1}
const ColumnSlices{P<:AbstractMatrix,AX,S<:AbstractVector} = Slices{P,Tuple{Colon,Int},AX,S,1}

function Slices(A::AbstractArray, slicemap::Tuple, axs::Tuple)
    S = typeof(unsafe_view(A, to_indices(A, map(k -> k isa Colon ? k : 1, slicemap))...))
    return Slices{typeof(A),typeof(slicemap),typeof(axs),S,length(axs)}(A, slicemap, axs)
end

eachrow(A::AbstractMatrix) = Slices(A, (1, :), (axes(A, 1),))
eachcol(A::AbstractMatrix) = Slices(A, (:, 1), (axes(A, 2),))
eachrow(v::AbstractVector) = eachrow(reshape(v, length(v), 1))
eachcol(v::AbstractVector) = eachcol(reshape(v, length(v), 1))

function eachslice(A::AbstractArray{T,N}; dims, drop::Bool=true) where {T,N}
    along = Tuple(dims)
    for d in along
        1 <= d <= N || throw(DimensionMismatch("Invalid dimension $d"))
        count(==(d), along) == 1 || throw(DimensionMismatch("Dimensions $along are not unique"))
    end
    drop && return Slices(A, ntuple(d -> something(findfirst(==(d), along), :), Val(N)), map(d -> axes(A, d), along))
    return Slices(A, ntuple(d -> d in along ? d : Colon(), Val(N)),
        ntuple(d -> d in along ? axes(A, d) : OneTo(1), Val(N)))
end

parent(S::Slices) = S.parent
axes(S::Slices) = S.axes
size(S::Slices) = map(length, S.axes)
@loops_by_index Slices

@inline function getindex(S::Slices{P,SM,AX,T,N}, I::Vararg{Int,N}) where {P,SM,AX,T,N}
    @boundscheck checkbounds(S, I...)
    return @inbounds view(S.parent, map(k -> k isa Colon ? k : I[k], S.slicemap)...)
end

setindex!(S::Slices{P,SM,AX,T,N}, x, I::Vararg{Int,N}) where {P,SM,AX,T,N} = (S[I...][map(_ -> :, size(x))...] = x; S)

function mapslices(f, A::AbstractArray{T,N}; dims) where {T,N}
    isempty(dims) && return map(f, A)
    check_region(dims)
    slice_at(I, M) = ntuple(d -> d in dims ? Colon() : d <= N ? I[d] : 1, M)
    results = map(I -> f(A[slice_at(I, N)...]), CartesianIndices(reduced_indices(A, dims)))
    isempty(results) && throw(ArgumentError("mapslices needs at least one slice"))
    pieces = map(r -> r isa AbstractArray ? r : fill(r), results)
    shape = mapped_shape(size(A), sort!(unique(dims)), size(first(pieces)))
    R = similar(A, mapreduce(eltype, promote_typejoin, pieces), shape)
    for I in CartesianIndices(pieces)
        R[slice_at(I, length(shape))...] = pieces[I]
    end
    return R
end

# The size `dims` with the size of one result put in the dimensions `along`.
function mapped_shape(dims::Tuple, along::Vector, piece::Tuple)
    all(==(1), piece[(length(along)+1):end]) ||
        throw(DimensionMismatch("mapslices cannot assign slice f(x) of size $piece into dimensions $(Tuple(along))"))
    return ntuple(d -> d in along ? get(piece, findfirst(==(d), along), 1) : get(dims, d, 1),
        max(length(dims), last(along)))
end

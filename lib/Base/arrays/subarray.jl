# Views. `L` says that the elements are evenly spaced among the parent's linear indices, so that
# element `i` is the parent's `offset1 + stride1 * i`.

struct SubArray{T,N,P,I,L} <: AbstractArray{T,N}
    parent::P
    indices::I
    offset1::Int
    stride1::Int
end

const FastSubArray{T,N,P,I} = SubArray{T,N,P,I,true}
const FastContiguousSubArray{T,N,P,I<:Union{Tuple{AbstractUnitRange,Vararg{Any}},Tuple{Vararg{Int}}}} =
    SubArray{T,N,P,I,true}

@inline function SubArray(A::AbstractArray{T}, I::Tuple) where {T}
    linear = IndexStyle(A) isa IndexLinear && evenly_spaced(I)
    V = SubArray{T,selected_ndims(I),typeof(A),typeof(I),linear}
    linear || return V(A, I, 0, 0)
    stride = selected_ndims(I) == 0 ? 1 : leading_stride(axes(A), I)
    start = selected_ndims(I) == 1 ? Int(first(index_shape(I...)[1])) : 1
    return V(A, I, linear_index(axes(A), map(i -> Int(first(i)), I)) - stride * start, stride)
end

selected_ndims(::Tuple{}) = 0
selected_ndims(I::Tuple) = ndims(I[1]) + selected_ndims(tail(I))

# Scalars, then whole dimensions, then one range, which must have unit step after a whole dimension, then scalars.
evenly_spaced(::Tuple{}) = true
function evenly_spaced(I::Tuple)
    I[1] isa Int && return evenly_spaced(tail(I))
    I[1] isa AbstractRange || return false
    tail(I) isa Tuple{Vararg{Int}} && return true
    return I[1] isa Slice && I[2] isa AbstractUnitRange && evenly_spaced(tail(I))
end

leading_stride(::Tuple, ::Tuple{}) = 1
@inline leading_stride(axs::Tuple, I::Tuple) =
    I[1] isa Int ? Int(length(axs[1])) * leading_stride(tail(axs), tail(I)) : Int(step(I[1]))

## Making views

@inline function view(A::AbstractArray, I...)
    J = to_indices(A, I)
    @boundscheck checkbounds(A, J...)
    return unsafe_view(A, stable_indices(A, J)...)
end
@propagate_inbounds view(r::AbstractRange, s::AbstractRange{<:Integer}) = r[s]
view(r::AbstractRange, ::Colon) = r

stored_index(::Local, i) = i
@inline kept_index(A, i) = stored_index(residence(A), i isa LogicalIndex ? collect(i) : i)

# The parent of a view has as many dimensions as its indices span.
@inline function unsafe_view(A::AbstractArray, I...)
    J = map(i -> kept_index(A, i), I)
    total_span(J) == ndims(A) || return SubArray(reshape(A, Val(total_span(J))), J)
    A isa SubArray && A.indices isa SimpleIndices && J isa SimpleIndices &&
        return SubArray(A.parent, compose_indices(A.indices, J))
    return SubArray(A, J)
end

const SimpleIndices = Tuple{Vararg{Union{Int,AbstractVector{<:Integer}}}}

compose_indices(::Tuple{}, ::Tuple{}) = ()
@inline function compose_indices(outer::Tuple, inner::Tuple)
    outer[1] isa Int && return (outer[1], compose_indices(tail(outer), inner)...)
    return (compose_index(outer[1], inner[1]), compose_indices(tail(outer), tail(inner))...)
end

@inline function compose_index(outer::AbstractVector, inner)
    outer isa Slice && return inner
    inner isa Slice && return outer
    inner isa Int && return Int(@inbounds outer[inner])
    return @inbounds outer[inner]
end

@inline function selectdim(A::AbstractArray{T,N}, d::Integer, i) where {T,N}
    d >= 1 || throw(ArgumentError("dimension must be ≥ 1, got $d"))
    d <= N && return view(A, ntuple(k -> k == d ? i : Colon(), Val(N))...)
    return view(A, ntuple(k -> k == d ? i : Colon(), d)...)
end

# The part of A with the range `r` in dimension `d`. Its type does not depend on `d`.
view_along(A::AbstractArray, d::Integer, r::UnitRange{Int}) = view(A, with_entry(map(unit_range, axes(A)), r, d)...)
unit_range(axis::AbstractUnitRange) = Int(first(axis)):Int(last(axis))

## The array interface

parent(V::SubArray) = V.parent
parentindices(V::SubArray) = V.indices
residence(::Type{<:SubArray{<:Any,<:Any,P}}) where {P} = residence(P)
IndexStyle(::Type{<:SubArray{<:Any,<:Any,<:Any,<:Any,L}}) where {L} = L ? IndexLinear() : IndexCartesian()
@inline axes(V::SubArray) = map(int_range, index_shape(V.indices...))
@inline size(V::SubArray) = map(length, axes(V))
similar(V::SubArray, ::Type{T}, dims::Dims) where {T} = similar(V.parent, T, dims)
holds_value(V::SubArray, I::Tuple) = isassigned(V.parent, parent_indices(V, I)...)
@loops_by_index SubArray

reindex(::Tuple{}, ::Tuple{}) = ()
@inline function reindex(indices::Tuple, I::Tuple)
    i = indices[1]
    i isa Int && return (i, reindex(tail(indices), I)...)
    i isa Slice && return (I[1], reindex(tail(indices), tail(I))...)
    i isa AbstractVector && return (@inbounds(i[I[1]]), reindex(tail(indices), tail(I))...)
    span = Val(ndims(i))
    return (@inbounds(i[take_axes(I, span)...]), reindex(tail(indices), drop_axes(I, span))...)
end

@inline function parent_indices(V::SubArray{T,N}, I::Tuple) where {T,N}
    if V isa FastSubArray && length(I) == 1
        return (V isa FastContiguousSubArray ? V.offset1 + I[1] : V.offset1 + V.stride1 * I[1],)
    end
    length(I) == N && return reindex(V.indices, I)
    return parent_indices(V, canonical_indices(V, I))
end

@inline function getindex(V::SubArray, I::Int...)
    @boundscheck checkbounds(V, I...)
    return @inbounds V.parent[parent_indices(V, I)...]
end

@inline function setindex!(V::SubArray, x, I::Int...)
    @boundscheck checkbounds(V, I...)
    @inbounds V.parent[parent_indices(V, I)...] = x
    return V
end

## Memory

const RangeIndex = Union{Int,AbstractRange{<:Integer}}

view_strides(::Tuple{}, ::Tuple{}) = ()
function view_strides(steps::Tuple, I::Tuple)
    I[1] isa RangeIndex || throw(ArgumentError("strides is invalid for SubArrays with indices of type $(typeof(I[1]))"))
    rest = view_strides(tail(steps), tail(I))
    return I[1] isa Int ? rest : (steps[1] * Int(step(I[1])), rest...)
end
strides(V::SubArray) = view_strides(strides(V.parent), V.indices)
elsize(::Type{<:SubArray{<:Any,<:Any,P}}) where {P} = elsize(P)
iscontiguous(A::AbstractArray) = A isa Union{DenseArray,FastContiguousSubArray}

function first_element_bytes(V::SubArray)
    offsets = map((i, axis, step) -> (Int(first(i)) - first(axis)) * step, V.indices, axes(V.parent), strides(V.parent))
    return sum(offsets; init=0) * elsize(V)
end
pointer(V::SubArray) = pointer(V.parent) + first_element_bytes(V)
unsafe_convert(::Type{Ptr{S}}, V::SubArray) where {S} = unsafe_convert(Ptr{S}, V.parent) + first_element_bytes(V)

dataids(V::SubArray) = (dataids(V.parent)..., index_ids(V.indices)...)
copy_alike(V::SubArray) = SubArray(copy_alike(V.parent), map(i -> isbits(i) ? i : copy_alike(i), V.indices))
index_ids(::Tuple{}) = ()
index_ids(I::Tuple) = (dataids(I[1])..., index_ids(tail(I))...)

# Two views of one parent are apart if, in some dimension, they have no index in common.
function known_disjoint(A::SubArray{T,N,P}, B::SubArray{T,M,P}) where {T,N,M,P}
    A.indices isa Tuple{Vararg{RangeIndex}} && B.indices isa Tuple{Vararg{RangeIndex}} || return false
    return A.parent === B.parent && any_apart(A.indices, B.indices)
end

any_apart(::Tuple{}, ::Tuple{}) = false
any_apart(a::Tuple, b::Tuple) = are_apart(a[1], b[1]) || any_apart(tail(a), tail(b))

function are_apart(a::RangeIndex, b::RangeIndex)
    max(first(a), last(a)) < min(first(b), last(b)) && return true
    max(first(b), last(b)) < min(first(a), last(a)) && return true
    return a isa StepRange && b isa StepRange && step(a) == step(b) && rem(first(a) - first(b), step(a)) != 0
end

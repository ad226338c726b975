# Every kind of index is turned into an Int or an array of indices, and then checked against the axes.

# A range that is its own axis. `Slice` is what `:` becomes, and says that it spans a whole dimension.
for Name in (:Slice, :IdentityUnitRange)
    @eval begin
        struct $Name{T<:AbstractUnitRange} <: AbstractUnitRange{Int}
            indices::T
        end
        first(s::$Name) = first(s.indices)
        last(s::$Name) = last(s.indices)
        length(s::$Name) = length(s.indices)
        size(s::$Name) = (length(s.indices),)
        axes(s::$Name) = (s.indices isa PlainAxis ? s.indices : IdentityUnitRange(s.indices),)
        @inline function getindex(s::$Name, i::Int)
            @boundscheck checkbounds(s, i)
            return i
        end
    end
end
IdentityUnitRange(r::IdentityUnitRange) = r

# A mask, which keeps its shape until the bounds have been checked.
struct LogicalIndex{T,A<:AbstractArray{Bool}} <: AbstractVector{T}
    mask::A
end
LogicalIndex{T}(mask::AbstractArray{Bool}) where {T} = LogicalIndex{T,typeof(mask)}(mask)
LogicalIndex(mask::AbstractArray{Bool}) = LogicalIndex{keytype(mask)}(mask)
size(L::LogicalIndex) = (count(L.mask),)
collect(L::LogicalIndex{T}) where {T} = findall(T === Int ? vec(L.mask) : L.mask)
iterate(L::LogicalIndex) = iterate(L, (collect(L), 1))
iterate(::LogicalIndex, (found, k)) = k > length(found) ? nothing : (found[k], (found, k + 1))

## Conversion

to_index(A, i) = to_index(i)
to_index(::Array, i::UInt) = i % Int  # so one that has wrapped below zero gives a BoundsError
to_index(i::Int) = i
to_index(i::Integer) = convert(Int, i)
to_index(i::Bool) = throw(ArgumentError("invalid index: $i of type Bool"))
to_index(i) = throw(ArgumentError("invalid index: $(Core.target() === :host ? repr(i) : i) of type $(typeof(i))"))
to_index(mask::AbstractArray{Bool}) = LogicalIndex(mask)
function to_index(I::AbstractArray{T}) where {T}
    T <: Union{Integer,CartesianIndex} && return I
    T >: Int && return Array{Int}(map(to_index, I))
    throw(ArgumentError("invalid index: an array of $T"))
end

# How many of an array's dimensions an index stands for.
index_span(i) = 1
index_span(::CartesianIndex{N}) where {N} = N
index_span(::AbstractArray{CartesianIndex{N}}) where {N} = N
total_span(::Tuple{}) = 0
total_span(I::Tuple) = index_span(I[1]) + total_span(tail(I))

drop_axes(axs::Tuple, ::Val{N}) where {N} = ntuple(d -> axs[d+N], Val(max(length(axs) - N, 0)))
take_axes(axs::Tuple, ::Val{N}) where {N} = ntuple(d -> d <= length(axs) ? axs[d] : OneTo(1), Val(N))
next_axis(axs::Tuple) = axs[1]
next_axis(::Tuple{}) = OneTo(1)
later_axes(axs::Tuple) = tail(axs)
later_axes(::Tuple{}) = ()

@inline to_indices(A, I::Tuple) = to_indices(A, axes(A), I)
to_indices(A, I::Tuple{Vararg{Int}}) = I
to_indices(A, I::Tuple{CartesianIndex}) = I[1].I
to_indices(A, I::Tuple{Colon}) = (Slice(linear_axis(A)),)
to_indices(A, I::Tuple{AbstractArray{Bool}}) = (LogicalIndex{Int}(I[1]),)

to_indices(A, axs, ::Tuple{}) = ()
@inline function to_indices(A, axs, I::Tuple{Any,Vararg{Any}})
    i = to_index(A, I[1])
    rest = index_span(i) == 1 ? later_axes(axs) : drop_axes(axs, Val(index_span(i)))
    return (i, to_indices(A, rest, tail(I))...)
end
@inline to_indices(A, axs, I::Tuple{Colon,Vararg{Any}}) =
    (Slice(next_axis(axs)), to_indices(A, later_axes(axs), tail(I))...)
@inline to_indices(A, axs, I::Tuple{CartesianIndex,Vararg{Any}}) = to_indices(A, axs, (I[1].I..., tail(I)...))
@inline to_indices(A, axs, I::Tuple{CartesianIndices,Vararg{Any}}) = to_indices(A, axs, (I[1].indices..., tail(I)...))

# The axes of what the indices select.
index_shape() = ()
@inline index_shape(::Integer, rest...) = index_shape(rest...)
@inline index_shape(I::AbstractArray, rest...) = (axes(I)..., index_shape(rest...)...)

## Bounds

@noinline throw_boundserror(A, I) = throw(BoundsError(A, I))

@inline function checkbounds(A::AbstractArray, I...)
    checkbounds(Bool, A, I...) || throw_boundserror(A, I)
    return nothing
end

@inline checkbounds(::Type{Bool}, A::AbstractArray, I...) = checkbounds_indices(Bool, axes(A), I)
@inline function checkbounds(::Type{Bool}, A::AbstractArray, i)
    index_span(i) == 1 || return checkbounds_indices(Bool, axes(A), (i,))
    mask = i isa LogicalIndex ? i.mask : i
    mask isa AbstractArray{Bool} && ndims(mask) != 1 && return same_shape(axes(A), axes(mask))
    return checkindex(Bool, linear_axis(A), i)
end

checkbounds_indices(::Type{Bool}, axs::Tuple, ::Tuple{}) = same_shape(axs, ())
@inline function checkbounds_indices(::Type{Bool}, axs::Tuple, I::Tuple)
    i = I[1]
    if i isa Union{Integer,Colon,AbstractRange}
        return checkindex(Bool, next_axis(axs), i) & checkbounds_indices(Bool, later_axes(axs), tail(I))
    end
    span = Val(i isa AbstractArray{Bool} ? ndims(i) : index_span(i))
    return spans_within(take_axes(axs, span), i) & checkbounds_indices(Bool, drop_axes(axs, span), tail(I))
end

spans_within(axs::Tuple, i) = checkindex(Bool, axs[1], i)
spans_within(axs::Tuple, I::CartesianIndex) = checkbounds_indices(Bool, axs, I.I)
spans_within(axs::Tuple, mask::AbstractArray{Bool}) = axs == axes(mask)
spans_within(axs::Tuple, I::AbstractArray{<:CartesianIndex}) =
    I isa LogicalIndex ? axs == axes(I.mask) : all(J -> spans_within(axs, J), I)

checkindex(::Type{Bool}, axis::AbstractUnitRange, i) =
    throw(ArgumentError("unable to check bounds for indices of type $(typeof(i))"))
@inline checkindex(::Type{Bool}, axis::AbstractUnitRange, i::Real) = (first(axis) <= i) & (i <= last(axis))
checkindex(::Type{Bool}, ::AbstractUnitRange, ::Colon) = true
checkindex(::Type{Bool}, axis::AbstractUnitRange, I::CartesianIndex{1}) = checkindex(Bool, axis, I.I[1])
@inline function checkindex(::Type{Bool}, axis::AbstractUnitRange, I::AbstractArray)
    I isa Slice && return true
    I isa LogicalIndex && return axis == linear_axis(I.mask)
    eltype(I) === Bool && return axis == linear_axis(I)
    I isa AbstractRange && return isempty(I) | (checkindex(Bool, axis, first(I)) & checkindex(Bool, axis, last(I)))
    return all(i -> checkindex(Bool, axis, i), I)
end

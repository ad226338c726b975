# Multidimensional indices, boxes of them, and conversion to and from linear indices.

abstract type AbstractCartesianIndex{N} end

struct CartesianIndex{N} <: AbstractCartesianIndex{N}
    I::NTuple{N,Int}
    CartesianIndex{N}(I::Tuple{Vararg{Int}}) where {N} = new{N}(I)
end

join_indices(::Tuple{}) = ()
join_indices(t::Tuple{Integer,Vararg{Any}}) = (Int(t[1]), join_indices(tail(t))...)
join_indices(t::Tuple{CartesianIndex,Vararg{Any}}) = (t[1].I..., join_indices(tail(t))...)

CartesianIndex(I::NTuple{N,Int}) where {N} = CartesianIndex{N}(I)
CartesianIndex(I::Tuple) = CartesianIndex(join_indices(I))
CartesianIndex(I::Union{Integer,CartesianIndex}...) = CartesianIndex(I)
CartesianIndex{N}(I::Tuple) where {N} = CartesianIndex{N}(join_indices(I))
CartesianIndex{N}(I::Integer...) where {N} =
    CartesianIndex{N}(ntuple(d -> d <= length(I) ? Int(I[d]) : 1, Val(max(N, length(I)))))
CartesianIndex{N}(I::CartesianIndex{N}) where {N} = I

Tuple(I::CartesianIndex) = I.I
length(::CartesianIndex{N}) where {N} = N
length(::Type{CartesianIndex{N}}) where {N} = N
eltype(::Type{<:CartesianIndex}) = Int
@propagate_inbounds getindex(I::CartesianIndex, d::Integer) = I.I[d]
firstindex(::CartesianIndex) = 1
lastindex(::CartesianIndex{N}) where {N} = N
setindex(I::CartesianIndex, i, d::Integer) = CartesianIndex(setindex(I.I, i, d))
iterate(::CartesianIndex) =
    error("iteration is deliberately unsupported for CartesianIndex. Use `I` rather than `I...`, or use `Tuple(I)...`")
convert(::Type{T}, I::CartesianIndex{1}) where {T<:Number} = convert(T, I.I[1])
convert(::Type{T}, I::CartesianIndex) where {T<:Tuple} = convert(T, I.I)

zero(::Type{CartesianIndex{N}}) where {N} = CartesianIndex{N}(ntuple(_ -> 0, Val(N)))
oneunit(::Type{CartesianIndex{N}}) where {N} = CartesianIndex{N}(ntuple(_ -> 1, Val(N)))
zero(I::CartesianIndex) = zero(typeof(I))
oneunit(I::CartesianIndex) = oneunit(typeof(I))
one(I::CartesianIndex) = oneunit(I)
one(T::Type{<:CartesianIndex}) = oneunit(T)

for op in (:+, :-, :min, :max)
    @eval $op(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndex{N}(map($op, a.I, b.I))
end
+(I::CartesianIndex) = I
-(I::CartesianIndex{N}) where {N} = CartesianIndex{N}(map(-, I.I))
*(k::Integer, I::CartesianIndex{N}) where {N} = CartesianIndex{N}(map(i -> k * i, I.I))
*(I::CartesianIndex, k::Integer) = k * I
==(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = a.I == b.I
isless(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = isless(reverse(a.I), reverse(b.I))
hash(I::CartesianIndex, h::UInt) = hash(I.I, hash(:CartesianIndex, h))

## Linear indices

offset_in(::Tuple, ::Tuple{}) = 0
offset_in(::Tuple{}, ::Tuple) = 0
offset_in(::Tuple{}, ::Tuple{}) = 0
@inline offset_in(axs::Tuple, I::Tuple) = (I[1] - first(axs[1])) + length(axs[1]) * offset_in(tail(axs), tail(I))

# A vector's linear indices are its axis; those of other arrays start at 1.
@inline linear_index(axs::Tuple, I::Tuple) = offset_in(axs, I) + 1
@inline linear_index(axs::Tuple{Any}, I::Tuple) = isempty(I) ? Int(first(axs[1])) : I[1]

@inline subscripts(axs::Tuple, i::Int) = split_offset(axs, i - 1)
subscripts(::Tuple{Any}, i::Int) = (i,)

split_offset(::Tuple{}, offset::Int) = ()
split_offset(axs::Tuple{Any}, offset::Int) = (offset + first(axs[1]),)
@inline function split_offset(axs::Tuple, offset::Int)
    n = Int(length(axs[1]))
    rest = Core.div_int(offset, max(n, 1))
    return (offset - rest * n + first(axs[1]), split_offset(tail(axs), rest)...)
end

## CartesianIndices

struct CartesianIndices{N,R<:Tuple} <: AbstractArray{CartesianIndex{N},N}
    indices::R
    CartesianIndices{N,R}(indices) where {N,R} = new{N,R}(indices)
end

int_range(n::Integer) = OneTo(Int(n))
int_range(r::OrdinalRange{Int,Int}) = r
int_range(r::OneTo{Int}) = r
int_range(r::OneTo) = OneTo(Int(last(r)))
int_range(r::OrdinalRange) =
    r isa AbstractUnitRange ? (Int(first(r)):Int(last(r))) : (Int(first(r)):Int(step(r)):Int(last(r)))

function CartesianIndices(dims::Tuple)
    ranges = map(int_range, dims)
    return CartesianIndices{length(dims),typeof(ranges)}(ranges)
end
CartesianIndices(A::AbstractArray) = CartesianIndices(axes(A))
CartesianIndices(I::CartesianIndex) = CartesianIndices(I.I)
(:)(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndices(map(:, a.I, b.I))
(:)(a::CartesianIndex{N}, s::CartesianIndex{N}, b::CartesianIndex{N}) where {N} =
    CartesianIndices(map(:, a.I, s.I, b.I))

size(C::CartesianIndices) = map(length, C.indices)
axes(C::CartesianIndices) = map(r -> r isa IdentityUnitRange ? axes1(r) : OneTo(length(r)), C.indices)
first(C::CartesianIndices) = CartesianIndex(map(first, C.indices))
last(C::CartesianIndices) = CartesianIndex(map(last, C.indices))
step(C::CartesianIndices) = CartesianIndex(map(step, C.indices))
copy(C::CartesianIndices) = C
in(I::CartesianIndex{N}, C::CartesianIndices{N}) where {N} = all(map(in, I.I, C.indices))
==(a::CartesianIndices{N}, b::CartesianIndices{N}) where {N} =
    a.indices == b.indices || (size(a) == size(b) && isempty(a))
intersect(a::CartesianIndices{N}, b::CartesianIndices{N}) where {N} =
    CartesianIndices(map(intersect, a.indices, b.indices))
issubset(a::CartesianIndices{N}, b::CartesianIndices{N}) where {N} =
    isempty(a) || all(map(issubset, a.indices, b.indices))
reverse(C::CartesianIndices; dims=:) =
    CartesianIndices(ntuple(d -> has_dim(dims, d) ? reverse(C.indices[d]) : C.indices[d], Val(ndims(C))))

@inline function getindex(C::CartesianIndices{N}, I::Vararg{Int,N}) where {N}
    @boundscheck checkbounds(C, I...)
    return CartesianIndex{N}(map((r, i) -> @inbounds(r[i]), C.indices, I))
end

# Indexing a box with a range for each dimension gives a box.
take_slice(C::CartesianIndices{N}, I::NTuple{N,OrdinalRange{Int,Int}}) where {N} =
    CartesianIndices(map(compose_index, C.indices, I))
take_slice(C::CartesianIndices{N}, I::Tuple{CartesianIndices{N}}) where {N} = take_slice(C, I[1].indices)

# The state of a loop is whether it goes on, and the indices.
@inline loop_start(C::CartesianIndices) = (!isempty(C), map(first, C.indices))
@inline loop_more(::CartesianIndices, state) = state[1]
@inline loop_item(::CartesianIndices{N}, state) where {N} = CartesianIndex{N}(state[2])
@inline loop_next(C::CartesianIndices, state) = advance_indices(C.indices, state[2])

advance_indices(::Tuple{}, ::Tuple{}) = (false, ())
@inline function advance_indices(ranges::Tuple, I::Tuple)
    r = ranges[1]
    I[1] != last(r) && return (true, (I[1] + step(r), tail(I)...))
    more, rest = advance_indices(tail(ranges), tail(I))
    return (more, (first(r), rest...))
end

@inline iterate(C::CartesianIndices) = isempty(C) ? nothing : (first(C), first(C))
@inline function iterate(C::CartesianIndices{N}, previous::CartesianIndex) where {N}
    more, I = advance_indices(C.indices, previous.I)
    return more ? (CartesianIndex{N}(I), CartesianIndex{N}(I)) : nothing
end

nextind(A::AbstractArray{<:Any,N}, I::CartesianIndex{N}) where {N} =
    CartesianIndex(split_offset(axes(A), offset_in(axes(A), I.I) + 1))
function prevind(A::AbstractArray{<:Any,N}, I::CartesianIndex{N}) where {N}
    offset = offset_in(axes(A), I.I)
    offset > 0 && return CartesianIndex(split_offset(axes(A), offset - 1))
    return CartesianIndex(with_entry(map(last, axes(A)), first(axes(A, N)) - 1, N))
end

## LinearIndices

struct LinearIndices{N,R<:Tuple} <: AbstractArray{Int,N}
    indices::R
    LinearIndices{N,R}(indices) where {N,R} = new{N,R}(indices)
end

function LinearIndices(dims::Tuple)
    ranges = map(int_range, dims)
    return LinearIndices{length(dims),typeof(ranges)}(ranges)
end
LinearIndices(A::AbstractArray) = LinearIndices(axes(A))

IndexStyle(::Type{<:LinearIndices}) = IndexLinear()
size(L::LinearIndices) = map(length, L.indices)
axes(L::LinearIndices) = map(axes1, L.indices)
copy(L::LinearIndices) = L

@inline function getindex(L::LinearIndices, i::Int)
    @boundscheck checkbounds(L, i)
    return i
end
take_slice(::LinearIndices, I::Tuple{AbstractRange{Int}}) = I[1] isa Slice ? collect(I[1]) : I[1]

@loops_by_index LinearIndices

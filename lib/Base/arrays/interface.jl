# What every AbstractArray gets from `size` and `getindex`: shape, keys, iteration and `similar`.

const DimOrInd = Union{Integer,AbstractUnitRange}

# An axis that starts at 1 and whose length is in its type, as StaticArrays' `SOneTo`.
abstract type FixedOneTo <: AbstractUnitRange{Int} end
const PlainAxis = Union{OneTo,FixedOneTo}

struct CanonicalIndexError <: Exception
    func::String
    type::Any
end

## Shape

ndims(::AbstractArray{T,N}) where {T,N} = N
ndims(::Type{<:AbstractArray{<:Any,N}}) where {N} = N

length(A::AbstractArray) = prod(size(A))
isempty(A::AbstractArray) = length(A) == 0
size(A::AbstractArray{T,N}, d) where {T,N} = d::Integer <= N ? size(A)[d] : 1

axes(A) = map(OneTo, size(A))
axes(A::AbstractArray{T,N}, d) where {T,N} = d::Integer <= N ? axes(A)[d] : OneTo(1)
axes(A, d) = d <= ndims(A) ? axes(A)[d] : OneTo(1)
axes1(A) = axes(A, 1)

has_offset_axes() = false
has_offset_axes(A, rest...) = any(axis -> first(axis) != 1, axes(A)) || has_offset_axes(rest...)
has_offset_axes(::Union{Array,Colon}, rest...) = has_offset_axes(rest...)
require_one_based_indexing(As...) =
    !has_offset_axes(As...) ||
    throw(ArgumentError("offset arrays are not supported but got an array with index other than 1"))

# Shapes agree if they differ only by trailing dimensions of size 1.
same_shape(::Tuple{}, ::Tuple{}) = true
same_shape(a::Tuple, ::Tuple{}) = is_singleton(a[1]) & same_shape(tail(a), ())
same_shape(::Tuple{}, b::Tuple) = same_shape(b, ())
same_shape(a::Tuple, b::Tuple) = (a[1] == b[1]) & same_shape(tail(a), tail(b))
is_singleton(n::Integer) = n == 1
is_singleton(axis::AbstractUnitRange) = length(axis) == 1

function promote_shape(a::Tuple, b::Tuple)
    same_shape(a, b) || throw_shape_mismatch(to_shape(a), to_shape(b))
    return length(a) < length(b) ? b : a
end
promote_shape(A::AbstractArray, B::AbstractArray) = promote_shape(axes(A), axes(B))

@noinline function throw_shape_mismatch(a, b)
    d = 1
    while get(a, d, 1) == get(b, d, 1)
        d += 1
    end
    throw(DimensionMismatch("a has size $a, b has size $b, mismatch at dim $d"))
end
@device throw_shape_mismatch(a, b) = throw(DimensionMismatch("a has size $a, b has size $b"))

with_entry(t::Tuple, x, d::Integer) = ntuple(k -> k == d ? x : t[k], Val(length(t)))

## Keys

IndexStyle(A::AbstractArray) = IndexStyle(typeof(A))
IndexStyle(::Type{<:AbstractArray}) = IndexCartesian()
IndexStyle(::Type{<:Array}) = IndexLinear()
IndexStyle(::Type{<:Memory}) = IndexLinear()
IndexStyle(A::AbstractArray, B::AbstractArray, rest::AbstractArray...) =
    IndexStyle(IndexStyle(A), IndexStyle(B, rest...))
IndexStyle(::IndexLinear, ::IndexLinear) = IndexLinear()
IndexStyle(::IndexStyle, ::IndexStyle) = IndexCartesian()

# Whether a single counted loop is the cheapest way through the elements.
walks_linearly(A::AbstractArray) = ndims(A) == 1 || IndexStyle(A) isa IndexLinear

linear_axis(A::AbstractArray) = OneTo(length(A))
linear_axis(A::AbstractVector) = axes(A)[1]

eachindex(A::AbstractArray) = walks_linearly(A) ? linear_axis(A) : CartesianIndices(axes(A))
eachindex(A::AbstractArray, B::AbstractArray, rest::AbstractArray...) =
    eachindex(ndims(A) == 1 == ndims(B) ? IndexLinear() : IndexStyle(A, B, rest...), A, B, rest...)
eachindex(x::Union{Number,NamedTuple}) = keys(x)
eachindex(a::Tuple, b::Tuple, rest::Tuple...) = eachindex(map(eachindex, (a, b, rest...))...)
eachindex(::IndexLinear, A::AbstractArray) = linear_axis(A)
eachindex(::IndexCartesian, A::AbstractArray) = CartesianIndices(axes(A))
function eachindex(style::IndexStyle, A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    a, b = eachindex(style, A), eachindex(style, B, rest...)
    a == b || throw(DimensionMismatch("all inputs to eachindex must have the same indices, got $a and $b"))
    return a
end

keys(A::AbstractArray) = CartesianIndices(axes(A))
keys(A::AbstractVector) = LinearIndices(A)
keys(::IndexLinear, A::AbstractArray) = LinearIndices(A)
keys(::IndexCartesian, A::AbstractArray) = CartesianIndices(A)
keytype(A::AbstractArray) = keytype(typeof(A))
keytype(::Type{<:AbstractArray{<:Any,N}}) where {N} = N == 1 ? Int : CartesianIndex{N}
valtype(A::AbstractArray) = eltype(A)
valtype(A::Type{<:AbstractArray}) = eltype(A)
nextind(::AbstractArray, i::Integer) = Int(i) + 1
prevind(::AbstractArray, i::Integer) = Int(i) - 1

firstindex(A::AbstractArray) = first(linear_axis(A))
lastindex(A::AbstractArray) = last(linear_axis(A))
firstindex(A, d) = first(axes(A, d))
lastindex(A, d) = last(axes(A, d))

@propagate_inbounds first(A::AbstractArray) = A[firstindex(A)]
@propagate_inbounds last(A::AbstractArray) = A[lastindex(A)]

function first(v::AbstractVector, n::Integer)
    n < 0 && throw(ArgumentError("Number of elements must be non-negative"))
    return v[firstindex(v):(firstindex(v)+min(n, length(v))-1)]
end

function last(v::AbstractVector, n::Integer)
    n < 0 && throw(ArgumentError("Number of elements must be non-negative"))
    return v[(lastindex(v)-min(n, length(v))+1):lastindex(v)]
end

parent(A::AbstractArray) = A
parentindices(A::AbstractArray) = axes(A)

## Iteration

@inline iterate(A::AbstractArray) = iterate(A, loop_start(eachindex(A)))
@inline function iterate(A::AbstractArray, state)
    indices = eachindex(A)
    loop_more(indices, state) || return nothing
    return (@inbounds A[loop_item(indices, state)]), loop_next(indices, state)
end

# Gives the library's own array types a counted `for` loop. Other types may have an `iterate` of their own.
macro loops_by_index(T)
    return esc(quote
        @inline loop_start(A::$T) = loop_start(eachindex(A))
        @inline loop_more(A::$T, state) = loop_more(eachindex(A), state)
        @inline loop_item(A::$T, state) = @inbounds A[loop_item(eachindex(A), state)]
        @inline loop_next(A::$T, state) = loop_next(eachindex(A), state)
    end)
end

## New arrays

# Every array that the library makes from nothing comes from here, so kernels can use scratch memory.
new_array(::Type{T}, dims::Dims{N}) where {T,N} = Array{T,N}(undef, dims)

to_shape(dims::Tuple) = map(to_shape, dims)
to_shape(n::Integer) = Int(n)
to_shape(axis::PlainAxis) = Int(length(axis))
to_shape(axis::AbstractUnitRange) = axis

similar(A::AbstractArray{T}) where {T} = similar(A, T)
similar(A::AbstractArray, ::Type{T}) where {T} = similar(A, T, to_shape(axes(A)))
similar(A::AbstractArray{T}, dims::Tuple) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray{T}, dims::DimOrInd...) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray, ::Type{T}, dims::DimOrInd...) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray, ::Type{T}, dims::Tuple{Vararg{Union{Integer,PlainAxis}}}) where {T} =
    similar(A, T, to_shape(dims))
similar(::AbstractArray, ::Type{T}, dims::Dims) where {T} = new_array(T, dims)

similar(::Type{A}, dims::DimOrInd...) where {A<:AbstractArray} = similar(A, dims)
similar(::Type{A}, dims::Tuple{Vararg{Union{Integer,PlainAxis}}}) where {A<:AbstractArray} = A(undef, to_shape(dims))

empty(v::AbstractVector{T}, ::Type{U}=T) where {T,U} = similar(v, U, 0)
emptymutable(v::AbstractVector{T}, ::Type{U}=T) where {T,U} = Vector{U}()

convert(::Type{T}, A::AbstractArray) where {T<:AbstractArray} = A isa T ? A : T(A)::T
AbstractArray(A::AbstractArray) = copy_as(eltype(A), A)
AbstractArray{T}(A::AbstractArray) where {T} = copy_as(T, A)
AbstractArray{T,N}(A::AbstractArray{<:Any,N}) where {T,N} = copy_as(T, A)

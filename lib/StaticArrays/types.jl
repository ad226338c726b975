# The array types, and sizes as types. `S` is the size as a tuple type, such as Tuple{2,3}, and `L` the length.

abstract type StaticArray{S<:Tuple,T,N} <: AbstractArray{T,N} end
const StaticScalar{T} = StaticArray{Tuple{},T,0}
const StaticVector{N,T} = StaticArray{Tuple{N},T,1}
const StaticMatrix{M,N,T} = StaticArray{Tuple{M,N},T,2}
const StaticVecOrMat{T} = Union{StaticVector{<:Any,T},StaticMatrix{<:Any,<:Any,T}}

# `build` makes these.
struct SArray{S<:Tuple,T,N,L} <: StaticArray{S,T,N}
    data::NTuple{L,T}
    SArray{S,T,N,L}(items::Tuple) where {S<:Tuple,T,N,L} = build(SArray{S,T,N,L}, items)
end

mutable struct MArray{S<:Tuple,T,N,L} <: StaticArray{S,T,N}
    data::NTuple{L,T}
    MArray{S,T,N,L}(items::Tuple) where {S<:Tuple,T,N,L} = build(MArray{S,T,N,L}, items)
end

const Scalar{T} = SArray{Tuple{},T,0,1}
const SVector{N,T} = SArray{Tuple{N},T,1,N}
const SMatrix{M,N,T,L} = SArray{Tuple{M,N},T,2,L}
const MVector{N,T} = MArray{Tuple{N},T,1,N}
const MMatrix{M,N,T,L} = MArray{Tuple{M,N},T,2,L}
const TupleArray = Union{SArray,MArray}

# A user's struct whose fields are its elements, in column-major order.
abstract type FieldArray{S,T,N} <: StaticArray{S,T,N} end
abstract type FieldVector{N,T} <: FieldArray{Tuple{N},T,1} end
abstract type FieldMatrix{M,N,T} <: FieldArray{Tuple{M,N},T,2} end

# A transposed vector.
const StaticRow{N,T} = Union{Adjoint{T,<:StaticVector{N}},Transpose{T,<:StaticVector{N}}}
const StaticLike = Union{StaticArray,StaticRow}

## Sizes

@foldable dims_of(::Type{S}) where {S<:Tuple} = (S.parameters...,)

size(::Type{<:StaticArray{S}}) where {S} = dims_of(S)
size(::StaticArray{S}) where {S} = dims_of(S)
size(A::Type{<:StaticArray}, d::Integer) = d <= length(size(A)) ? size(A)[d] : 1
length(A::Union{StaticArray,Type{<:StaticArray}}) = prod(size(A))
Base.IndexStyle(::Type{<:StaticArray}) = IndexLinear()

struct Size{dims} end
Size(dims::Int...) = Size{dims}()
Size(dims::Dims) = Size{dims}()
Size(A::Union{StaticLike,Type{<:StaticArray}}) = Size{size(A)}()

Base.Tuple(::Size{dims}) where {dims} = dims
Base.prod(::Size{dims}) where {dims} = prod(dims)
getindex(::Size{dims}, d::Int) where {dims} = d <= length(dims) ? dims[d] : 1
length(::Size{dims}) where {dims} = length(dims)
(==)(::Size{dims}, other::Dims) where {dims} = dims == other
(==)(other::Dims, ::Size{dims}) where {dims} = dims == other
show(io::IO, ::Size{dims}) where {dims} = print(io, "Size", dims)

struct Length{n} end
Length(n::Int) = Length{n}()
Length(A::Union{StaticArray,Type{<:StaticArray}}) = Length{length(A)}()

struct SOneTo{N} <: Base.FixedOneTo end
SOneTo(n::Int) = SOneTo{n}()

first(::SOneTo) = 1
last(::SOneTo{N}) where {N} = N
length(::SOneTo{N}) where {N} = N
size(::SOneTo{N}) where {N} = (N,)
axes(r::SOneTo) = (r,)
@propagate_inbounds getindex(::SOneTo{N}, i::Int) where {N} = OneTo(N)[i]
@propagate_inbounds getindex(::SOneTo{N}, span::AbstractRange{Int}) where {N} = OneTo(N)[span]
show(io::IO, ::SOneTo{N}) where {N} = print(io, "SOneTo(", N, ')')

"The indices from `low` to `high`, which give a static slice where they are constants."
@inline SUnitRange(low::Int, high::Int) = SVector(ntuple(i -> low + i - 1, Val(max(high - low + 1, 0))))

@inline axes(A::StaticArray) = ntuple(d -> SOneTo{size(A)[d]}(), Val(ndims(A)))

## Related types

@foldable array_type(Family::Type, T::Type, dims::Tuple) = Family{Tuple{dims...},T,length(dims),prod(dims)}

# The type for a result that is made from an `A`. A package may add methods with all three arguments.
function similar_type(::Type{A}, ::Type{T}, ::Size{dims}) where {A<:AbstractArray,T,dims}
    A <: FieldArray && isconcretetype(A) && dims === size(A) && return with_element_type(A, T)
    return array_type(A <: MArray ? MArray : SArray, T, dims)
end
similar_type(::Type{A}, ::Type{T}) where {A<:StaticArray,T} = similar_type(A, T, Size(A))
similar_type(::Type{A}, shape::Size=Size(A)) where {A<:AbstractArray} = similar_type(A, eltype(A), shape)
similar_type(A::AbstractArray, changes...) = similar_type(typeof(A), changes...)

# A user's struct stays what it is if its one parameter is the element type.
@foldable function with_element_type(A::Type, T::Type)
    T === eltype(A) && return A
    wrapper = Base.typename(A).wrapper
    is_generic = length(A.parameters) == 1 && A.parameters[1] === eltype(A) && T <: wrapper.var.ub
    return is_generic ? wrapper{T} : array_type(SArray, T, size(A))
end

function promote_rule(::Type{<:SArray{S,T,N,L}}, ::Type{<:SArray{S,U,N,L}}) where {S,T,U,N,L}
    return SArray{S,promote_type(T, U),N,L}
end

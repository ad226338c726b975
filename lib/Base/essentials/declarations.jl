# The aliases, abstract types and traits that several areas share.

const Vector{T} = Array{T,1}
const Matrix{T} = Array{T,2}
const VecOrMat{T} = Union{Vector{T},Matrix{T}}
const AbstractVector{T} = AbstractArray{T,1}
const AbstractMatrix{T} = AbstractArray{T,2}
const AbstractVecOrMat{T} = Union{AbstractVector{T},AbstractMatrix{T}}
const DenseVector{T} = DenseArray{T,1}
const DenseMatrix{T} = DenseArray{T,2}
const DenseVecOrMat{T} = Union{DenseVector{T},DenseMatrix{T}}
const Dims{N} = NTuple{N,Int}
const Callable = Union{Function,Type}
const Bottom = Union{}

const SmallSigned = Union{Int8,Int16,Int32}
const SmallUnsigned = Union{UInt8,UInt16,UInt32}
const BitSigned = Union{Int8,Int16,Int32,Int64,Int128}
const BitUnsigned = Union{UInt8,UInt16,UInt32,UInt64,UInt128}
const BitInteger = Union{BitSigned,BitUnsigned}
const BitInteger64 = Union{SmallSigned,SmallUnsigned,Int64,UInt64}
const NarrowInteger = Union{SmallSigned,SmallUnsigned} # every value fits an Int, with room to spare
const IEEEFloat = Union{Float16,Float32,Float64}
const NativeFloat = Union{Float32,Float64} # the primitives take these

abstract type IO end
abstract type AbstractDict{K,V} end
abstract type AbstractSet{T} end
abstract type AbstractRange{T} <: AbstractArray{T,1} end
abstract type OrdinalRange{T,S} <: AbstractRange{T} end
abstract type AbstractUnitRange{T} <: OrdinalRange{T,T} end

struct Colon <: Function end
const (:) = Colon()

abstract type IndexStyle end
struct IndexLinear <: IndexStyle end
struct IndexCartesian <: IndexStyle end

abstract type IteratorSize end
struct SizeUnknown <: IteratorSize end
struct HasLength <: IteratorSize end
struct HasShape{N} <: IteratorSize end
struct IsInfinite <: IteratorSize end

abstract type IteratorEltype end
struct EltypeUnknown <: IteratorEltype end
struct HasEltype <: IteratorEltype end

struct Generator{I,F}
    f::F
    iter::I
end

struct Missing end
const missing = Missing()

# Text that is put together when it is first read. It is immutable so that a kernel can throw it.
struct LazyString <: AbstractString
    parts::Tuple
    LazyString(parts...) = new(parts)
end

# Stands for a keyword argument that was not given, where `nothing` is a valid value.
struct NotGiven end

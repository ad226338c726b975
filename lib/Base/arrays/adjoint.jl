# Lazy transposes. A transposed vector is a row; rows.jl has what keeps it one.

for (Wrapper, op) in ((:Adjoint, :adjoint), (:Transpose, :transpose))
    @eval begin
        struct $Wrapper{T,S} <: AbstractMatrix{T}
            parent::S
        end
        $Wrapper(A) = $Wrapper{flipped_eltype($op, eltype(A)),typeof(A)}(A)
        $op(A::AbstractVecOrMat) = $Wrapper(A)
        $op(A::$Wrapper) = A.parent
        flip_of(::$Wrapper) = $op
        residence(::Type{$Wrapper{T,S}}) where {T,S} = residence(S)
        IndexStyle(::Type{$Wrapper{T,S}}) where {T,S} = S <: AbstractVector ? IndexLinear() : IndexCartesian()
        elsize(::Type{$Wrapper{T,S}}) where {T,S} = elsize(S)
    end
end
adjoint(A::Transpose{<:Real}) = A.parent
transpose(A::Adjoint{<:Real}) = A.parent

flipped_eltype(op, ::Type{T}) where {T} = T <: Number ? T : promote_op(op, T)

const AdjOrTrans{T,S} = Union{Adjoint{T,S},Transpose{T,S}}
const AdjointAbsVec{T} = Adjoint{T,<:AbstractVector}
const TransposeAbsVec{T} = Transpose{T,<:AbstractVector}
const AdjOrTransAbsVec{T} = AdjOrTrans{T,<:AbstractVector}
const AdjOrTransAbsMat{T} = AdjOrTrans{T,<:AbstractMatrix}

parent(A::AdjOrTrans) = A.parent
size(A::AdjOrTrans) = (size(A.parent, 2), size(A.parent, 1))
axes(A::AdjOrTrans) = (axes(A.parent, 2), axes(A.parent, 1))
dataids(A::AdjOrTrans) = dataids(A.parent)
@loops_by_index AdjOrTrans

@inline function getindex(A::AdjOrTransAbsVec, i::Int)
    @boundscheck checkbounds(A, i)
    return flip_of(A)(@inbounds A.parent[i-1+firstindex(A.parent)])
end

@inline function getindex(A::AdjOrTransAbsMat, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    return flip_of(A)(@inbounds A.parent[j, i])
end

@inline function setindex!(A::AdjOrTransAbsVec, x, i::Int)
    @boundscheck checkbounds(A, i)
    @inbounds A.parent[i-1+firstindex(A.parent)] = flip_of(A)(x)
    return A
end

@inline function setindex!(A::AdjOrTransAbsMat, x, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    @inbounds A.parent[j, i] = flip_of(A)(x)
    return A
end

take_slice(A::AdjOrTransAbsVec, I::Tuple{Slice,AbstractVector}) = flip_of(A)(take_slice(A.parent, (I[2],)))

similar(A::AdjOrTrans, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
similar(A::AdjOrTransAbsVec, ::Type{T}) where {T} = flip_of(A)(similar(A.parent, flipped_eltype(flip_of(A), T)))
vec(A::AdjOrTransAbsVec{<:Real}) = A.parent
conj(A::Adjoint) = transpose(A.parent)
conj(A::Transpose) = adjoint(A.parent)

function strides(A::AdjOrTrans)
    A isa Transpose || eltype(A) <: Real || throw(ArgumentError("the adjoint of a complex array has no strides"))
    return (stride(A.parent, 2), stride(A.parent, 1))
end
unsafe_convert(::Type{Ptr{S}}, A::Union{Transpose,Adjoint{<:Real}}) where {S} = unsafe_convert(Ptr{S}, A.parent)

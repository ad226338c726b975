# Base's and LinearAlgebra's lazy arrays, rebuilt around their converted parents.

using Base: Adjoint, Transpose, ReshapedArray, ReinterpretArray, LogicalIndex
using Base.Broadcast: Broadcasted, Extruded

function adapt_structure(to, v::SubArray{T,N,P,I,L}) where {T,N,P,I,L}
    whole, indices = adapt(to, v.parent), adapt(to, v.indices)
    return SubArray{eltype(whole),N,typeof(whole),typeof(indices),L}(whole, indices, v.offset1, v.stride1)
end

function adapt_structure(to, a::PermutedDimsArray{T,N,Order,Inverse}) where {T,N,Order,Inverse}
    whole = adapt(to, a.parent)
    return PermutedDimsArray{eltype(whole),N,Order,Inverse,typeof(whole)}(whole)
end

function adapt_structure(to, a::ReinterpretArray{T,N,S,A,IsReshaped}) where {T,N,S,A,IsReshaped}
    whole = adapt(to, a.parent)
    return IsReshaped ? reinterpret(reshape, T, whole) : reinterpret(T, whole)
end

adapt_structure(to, a::ReshapedArray) = ReshapedArray(adapt(to, a.parent), a.dims)
adapt_structure(to, a::Adjoint) = Adjoint(adapt(to, a.parent))
adapt_structure(to, a::Transpose) = Transpose(adapt(to, a.parent))
adapt_structure(to, i::LogicalIndex{T}) where {T} = LogicalIndex{T}(adapt(to, i.mask))
adapt_structure(to, b::Broadcasted) = Broadcasted(b.style, adapt(to, b.f), adapt(to, b.args), b.axes)
adapt_structure(to, e::Extruded) = Extruded(adapt(to, e.x), e.keeps, e.defaults)
adapt_structure(to, c::Broadcast.Constant) = Broadcast.Constant(adapt(to, c.x))

for W in (:Diagonal, :UpperTriangular, :LowerTriangular, :UnitUpperTriangular, :UnitLowerTriangular, :Tridiagonal, :SymTridiagonal)
    @eval adapt_structure(to, a::LinearAlgebra.$W) = LinearAlgebra.$W(adapt_fields(to, a)...)
end

for W in (:Symmetric, :Hermitian, :Bidiagonal)
    @eval adapt_structure(to, a::LinearAlgebra.$W) = LinearAlgebra.$W(Base.front(adapt_fields(to, a))..., Symbol(a.uplo))
end

"""
    WrappedArray{T,N,Source,Dest}

The lazy arrays with elements `T` and `N` dimensions around a `Source`.
"""
const WrappedArray{T,N,Source,Dest} = Union{
    SubArray{T,N,<:Union{Source,ReshapedArray{<:Any,<:Any,<:Source},Adjoint{<:Any,<:Source},Transpose{<:Any,<:Source}}},
    ReshapedArray{T,N,<:Union{Source,SubArray{<:Any,<:Any,<:Source}}},
    ReinterpretArray{T,N,<:Any,<:Union{Source,SubArray{<:Any,<:Any,<:Source}}},
    PermutedDimsArray{T,N,<:Any,<:Any,<:Source},
    Adjoint{T,<:Dest},
    Transpose{T,<:Dest},
}

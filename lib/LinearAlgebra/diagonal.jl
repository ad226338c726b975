# Diagonal matrices.

struct Diagonal{T,V<:AbstractVector{T}} <: StructuredMatrix{T}
    diag::V
end

Diagonal(A::AbstractMatrix) = A isa Diagonal ? A : Diagonal(diag(A))
Diagonal{T}(A::AbstractVecOrMat) where {T} = Diagonal(convert(AbstractVector{T}, Diagonal(A).diag))
Diagonal{T}(::UndefInitializer, n::Integer) where {T} = Diagonal(Vector{T}(undef, n))

parts(D::Diagonal) = (D.diag,)
rebuild(::Diagonal, d) = Diagonal(d)
is_stored(::Diagonal, i, j) = i == j
parent(D::Diagonal) = D.diag
scaled_parts(D::Diagonal) = parts(D)
residence(::Type{Diagonal{T,V}}) where {T,V} = residence(V)

@inline function getindex(D::Diagonal{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(D, i, j)
    i == j && return @inbounds D.diag[i]
    return T <: AbstractMatrix ? zeros(eltype(T), size(D.diag[i], 1), size(D.diag[j], 2)) : zero(T)
end

setindex!(D::Diagonal, x, i::Int, j::Int) = i == j ? (D.diag[i] = x; D) : keep_fixed_element(D, x, i, j)

transpose(D::Diagonal{T}) where {T} = T <: Number ? D : Diagonal(transpose.(D.diag))
adjoint(D::Diagonal{T}) where {T} = T <: Real ? D : Diagonal(adjoint.(D.diag))
real(D::Diagonal) = Diagonal(real(D.diag))
imag(D::Diagonal) = Diagonal(imag(D.diag))
one(D::Diagonal{T}) where {T} = Diagonal(fill!(similar(D.diag), one(T)))
isbanded(D::Diagonal, low::Integer, high::Integer) = low <= 0 <= high || iszero(D.diag)
kron(A::Diagonal, B::Diagonal) = Diagonal(kron(A.diag, B.diag))

function check_nonsingular(d::AbstractVector)
    k = findfirst(iszero, d)
    k === nothing || throw(SingularException(k))
    return nothing
end

inv(D::Diagonal) = (check_nonsingular(D.diag); Diagonal(inv.(D.diag)))
det(D::Diagonal) = prod(D.diag)
logabsdet(D::Diagonal) = (sum(log.(abs.(D.diag))), prod(sign.(D.diag)))

function ldiv!(D::Diagonal, B::AbstractVecOrMat)
    check_rows(B, size(D, 1))
    check_nonsingular(D.diag)
    return B .= D.diag .\ B
end

function show(io::IO, D::Diagonal)
    print(io, "Diagonal(")
    show(io, D.diag)
    print(io, ')')
end

# A == Q * R by Householder reflections, or A[:, p] == Q * R with pivoting.

struct QR{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: Factorization{T}
    factors::S
    τ::C
end

struct QRPivoted{T,S<:AbstractMatrix{T},C<:AbstractVector{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    τ::C
    jpvt::P
end

const AnyQR{T} = Union{QR{T},QRPivoted{T}}

qr!(A::AbstractMatrix, ::NoPivot=NoPivot()) = QR(A, factor_qr!(residence(A), A))
function qr!(A::AbstractMatrix, ::ColumnNorm)
    is_local(A) || throw(ArgumentError("pivoted `qr` is not available for a $(typeof(A))"))
    order = collect(1:size(A, 2))
    return QRPivoted(A, generic_qr!(A, order), order)
end

qr(A::AbstractMatrix, pivot...) = qr!(dense_copy(root_type(eltype(A)), A), pivot...)
qr(v::AbstractVector) = qr(reshape(v, length(v), 1))

size(F::AnyQR) = size(F.factors)
components(::QR) = ((:Q, "Q factor"), (:R, "R factor"))
components(::QRPivoted) = ((:Q, "Q factor"), (:R, "R factor"), (:p, "permutation"))
AbstractArray(F::QR) = F.Q * F.R
AbstractArray(F::QRPivoted) = (F.Q * F.R)[:, invperm(F.p)]

function getproperty(F::AnyQR, name::Symbol)
    A = getfield(F, :factors)
    name === :Q && return QRPackedQ(A, getfield(F, :τ), false)
    name === :R && return triu!(A[1:minimum(size(A)), :])
    name === :p && return getfield(F, :jpvt)
    name === :P && return identity_matrix(eltype(A), A, (size(A, 2), size(A, 2)))[:, F.p]
    return getfield(F, name)
end

# The least-squares solution of least norm, in the leading rows of B.
function ldiv!(F::AnyQR, B::AbstractVecOrMat)
    (m, n), r = size(F), F isa QRPivoted ? rank(F) : minimum(size(F))
    check_rows(B, max(m, n))
    lmul!(F.Q', view(B, 1:m, :))
    if r == n
        ldiv!(UpperTriangular(view(F.factors, 1:n, 1:n)), view(B, 1:n, :))
    else
        solve_wide!(triu!(F.factors[1:r, :]), view(B, 1:n, :))
    end
    F isa QRPivoted && (B[F.p, :] = B[1:n, :])
    return B
end

# Replaces the right-hand sides in the leading rows of B by the shortest solutions, for a wide A of full rank.
function solve_wide!(A::AbstractMatrix, B::AbstractMatrix)
    r, n = size(A)
    G = qr(A')
    ldiv!(UpperTriangular(view(G.factors, 1:r, 1:r))', view(B, 1:r, :))
    B[(r+1):n, :] .= 0
    return lmul!(G.Q, B)
end

function rank(F::QRPivoted{T}; atol::Real=0, rtol::Real=atol > 0 ? 0 : minimum(size(F)) * eps(real(T))) where {T}
    pivots = abs.(diag(F.factors))
    return isempty(pivots) ? 0 : count(>(max(atol, rtol * pivots[1])), pivots)
end

## Q, which is square and is applied without being formed

abstract type AbstractQ{T} end

struct QRPackedQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: AbstractQ{T}
    factors::S
    τ::C
    adjoined::Bool
end

eltype(::Type{<:AbstractQ{T}}) where {T} = T
ndims(::AbstractQ) = 2
size(Q::QRPackedQ) = (size(Q.factors, 1), size(Q.factors, 1))
size(Q::QRPackedQ, d::Integer) = d <= 2 ? size(Q.factors, 1) : 1
axes(Q::QRPackedQ, d::Integer) = OneTo(size(Q, d))
adjoint(Q::QRPackedQ) = QRPackedQ(Q.factors, Q.τ, !Q.adjoined)
transpose(Q::QRPackedQ{<:Real}) = Q'
inv(Q::QRPackedQ) = Q'
det(Q::QRPackedQ) = det(leading_columns(Q))

leading_columns(Q::QRPackedQ{T}, n::Int=size(Q, 1)) where {T} = lmul!(Q, identity_matrix(T, Q.factors, (size(Q, 1), n)))
thin(Q::QRPackedQ) = leading_columns(Q, Q.adjoined ? size(Q, 1) : length(Q.τ))

(::Type{Matrix})(Q::QRPackedQ) = Matrix(thin(Q))
Array{T,2}(Q::QRPackedQ) where {T} = Matrix{T}(thin(Q))
Array(Q::QRPackedQ) = Matrix(Q)
convert(::Type{M}, Q::QRPackedQ) where {M<:Array} = M(Q)
Base.collect(Q::QRPackedQ) = collect(leading_columns(Q))
getindex(Q::QRPackedQ, indices...) = leading_columns(Q)[indices...]
show(io::IO, ::MIME"text/plain", Q::QRPackedQ) = print(io, size(Q, 1), '×', size(Q, 2), ' ', typeof(Q))

function lmul!(Q::QRPackedQ, B::AbstractVecOrMat)
    check_rows(B, size(Q, 1))
    return isempty(B) || isempty(Q.τ) ? B : apply_q!(residence(B), Q.factors, Q.τ, Q.adjoined, B)
end
rmul!(A::AbstractMatrix, Q::QRPackedQ) = copyto!(A, A * Q)

# A right factor with only as many rows as R is padded with zeros.
function *(Q::QRPackedQ, B::AbstractVecOrMat)
    !Q.adjoined && size(B, 1) == length(Q.τ) || check_rows(B, size(Q, 1))
    T = promote_type(eltype(Q), eltype(B))
    padded = fill!(similar(Q.factors, T, (size(Q, 1), Base.tail(size(B))...)), zero(T))
    copyto!(view(padded, 1:size(B, 1), :), B)
    return lmul!(Q, padded)
end
*(A::AbstractMatrix, Q::QRPackedQ) = copy((Q' * A')')
*(Q::QRPackedQ, P::QRPackedQ) = Q * leading_columns(P)
*(Q::QRPackedQ, J::Union{Number,UniformScaling}) = leading_columns(Q) * J
*(J::Union{Number,UniformScaling}, Q::QRPackedQ) = Q * J
/(A::AbstractMatrix, Q::QRPackedQ) = A * Q'
mul!(C::AbstractVecOrMat, Q::QRPackedQ, B::AbstractVecOrMat) = mul!(C, Q * B, true)
mul!(C::AbstractMatrix, A::AbstractMatrix, Q::QRPackedQ) = mul!(C, A * Q, true)
\(Q::QRPackedQ, B::AbstractVecOrMat) = Q' * B

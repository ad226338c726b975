# Factorisations and the exponential, whose results are static too, so that kernels can use them.

const StaticSquare{N} = Union{StaticMatrix{N,N},StaticSymmetric{N}}

@inline workspace(A::StaticMatrix{M,N,T}) where {M,N,T} = MMatrix{M,N,float(T)}(Tuple(A))

## Cholesky

@inline function LinearAlgebra.cholesky(A::StaticSquare{N}; check::Bool=true) where {N}
    whole = filled_in(A)
    U, info = workspace(whole), A isa StaticMatrix && whole != whole' ? -1 : 0
    @inbounds for j in 1:N, i in 1:j
        x = U[i, j]
        for k in 1:i-1
            x -= U[k, i]' * U[k, j]
        end
        i == j && info == 0 && !(real(x) > 0) && (info = j)
        U[i, j] = i < j ? x / U[i, i] : sqrt(abs(real(x)))
    end
    check && info != 0 && throw(PosDefException(info))
    return Cholesky(triu(SMatrix(U)), 'U', info)
end

@inline \(F::Cholesky{<:Any,<:StaticMatrix}, B::StaticVecOrMat) = F.U \ (F.L \ B)
@inline inv(F::Cholesky{<:Any,<:StaticMatrix}) = F \ one(F.factors)

## LU

"`L * U == A[p, :]`"
struct LU{T,Lower<:AbstractMatrix{T},Upper,Order} <: Factorization{T}
    L::Lower
    U::Upper
    p::Order
end

@inline function swap_rows!(A::StaticVecOrMat, a::Int, b::Int)
    @inbounds for j in 1:size(A, 2)
        A[a, j], A[b, j] = A[b, j], A[a, j]
    end
end

@inline function LinearAlgebra.lu(A::StaticMatrix{N,N}; check::Bool=true, allowsingular::Bool=false) where {N}
    W, p = workspace(A), MVector{N,Int}(ntuple(identity, Val(N)))
    @inbounds for k in 1:N
        largest = k
        for i in k+1:N
            abs(W[i, k]) > abs(W[largest, k]) && (largest = i)
        end
        swap_rows!(W, k, largest), swap_rows!(p, k, largest)
        iszero(W[k, k]) && (check && !allowsingular ? throw(SingularException(k)) : continue)
        for i in k+1:N
            W[i, k] /= W[k, k]
            for j in k+1:N
                W[i, j] -= W[i, k] * W[k, j]
            end
        end
    end
    return LU(LowerTriangular(tril(SMatrix(W), -1) + I), UpperTriangular(triu(SMatrix(W))), SVector(p))
end

@inline getproperty(F::LU, name::Symbol) = name === :P ? one(getfield(F, :U).data)[getfield(F, :p), :] : getfield(F, name)
@inline \(F::LU, B::StaticVecOrMat) = F.U \ (F.L \ (B isa StaticVector ? B[F.p] : B[F.p, :]))
@inline inv(F::LU) = F \ one(F.U.data)
@inline LinearAlgebra.det(F::LU) = prod(diag(F.U.data)) * det(F.P)
@inline LinearAlgebra.logabsdet(F::LU) = (sum(log ∘ abs, diag(F.U.data)), prod(sign, diag(F.U.data)) * det(F.P))
LinearAlgebra.issuccess(F::LU) = !any(iszero, diag(F.U.data))

## QR

"`Q * R == A`, where `Q` has as many orthonormal columns as `A`'s shorter side."
struct QR{T,Orthogonal<:AbstractMatrix{T},Upper} <: Factorization{T}
    Q::Orthogonal
    R::Upper
end

# Each of Householder's reflections clears a column below the diagonal.
@inline function LinearAlgebra.qr(A::StaticMatrix{M,N}) where {M,N}
    R = SMatrix(workspace(A))
    Q = one(SMatrix{M,M,eltype(R)})
    for k in 1:min(M, N)
        below = SVector(ntuple(i -> i, Val(M))) .> k
        column = ifelse.(below, R[:, k], zero(eltype(R)))
        iszero(column) && continue
        top = R[k, k]
        v = normalize(setindex(column, top + (iszero(top) ? one(top) : sign(top)) * hypot(norm(column), top), k))
        R -= 2v * (v' * R)
        Q -= (Q * v) * (2v)'
    end
    return QR(Q[:, SOneTo(min(M, N))], triu(R)[SOneTo(min(M, N)), :])
end

@inline \(F::QR, B::StaticVecOrMat) =
    size(F.R, 1) == size(F.R, 2) ? UpperTriangular(F.R) \ (F.Q' * B) : (F.Q * F.R) \ B

## What LinearAlgebra asks of a factorisation

size(F::LU) = size(F.U)
size(F::QR) = (size(F.Q, 1), size(F.R, 2))
LinearAlgebra.components(::LU) = ((:L, "L factor"), (:U, "U factor"), (:p, "permutation"))
LinearAlgebra.components(::QR) = ((:Q, "Q factor"), (:R, "R factor"))
LinearAlgebra.storage_of(F::Union{LU,QR}) = Matrix{eltype(F)}(undef, 0, 0)
Base.AbstractArray(F::LU) = F.P' * (F.L * F.U)
Base.AbstractArray(F::QR) = F.Q * F.R
Base.indexed_iterate(F::Union{LU,QR,Eigen{<:Any,<:Any,<:StaticMatrix}}, i::Int, state=1) = (getfield(F, i), i + 1)

function LinearAlgebra.ldiv!(F::Union{LU,QR}, B::AbstractVecOrMat)
    for column in eachcol(B)
        copyto!(column, F \ SVector{size(F, 1)}(column[1:size(F, 1)]))
    end
    return B
end

## Real symmetric eigenproblems

const RealSymmetric{N} = Union{Symmetric{<:Real,<:StaticMatrix{N,N}},Hermitian{<:Real,<:StaticMatrix{N,N}}}
const MOST_SWEEPS = 30

@inline function rotate_columns!(A::StaticMatrix, p::Int, q::Int, c::Real, s::Real)
    @inbounds for i in 1:size(A, 1)
        A[i, p], A[i, q] = c * A[i, p] - s * A[i, q], s * A[i, p] + c * A[i, q]
    end
end

# Jacobi's rotation of W, which makes W[p, q] zero, and of the eigenvectors so far.
@inline function annul!(W::StaticMatrix{N,N}, V::StaticMatrix, p::Int, q::Int) where {N}
    @inbounds begin
        θ = (W[q, q] - W[p, p]) / 2W[p, q]
        t = copysign(inv(abs(θ) + hypot(θ, one(θ))), θ)
        c = inv(hypot(t, one(t)))
        low, high = W[p, p] - t * W[p, q], W[q, q] + t * W[p, q]
        rotate_columns!(W, p, q, c, t * c), rotate_columns!(V, p, q, c, t * c)
        W[p, p], W[q, q], W[p, q], W[q, p] = low, high, 0, 0
        for j in 1:N
            W[p, j], W[q, j] = W[j, p], W[j, q]
        end
    end
end

@inline function LinearAlgebra.eigen(A::RealSymmetric{N}; sortby=identity) where {N}
    W = workspace(filled_in(A))
    V, negligible = one(W), eps(eltype(W))^2 * norm(W)
    for _ in 1:MOST_SWEEPS
        is_diagonal = true
        for q in 2:N, p in 1:q-1
            abs(@inbounds W[p, q]) <= negligible && continue
            annul!(W, V, p, q)
            is_diagonal = false
        end
        is_diagonal && break
    end
    order = sortperm(diag(SMatrix(W)); by=something(sortby, identity))
    return Eigen(diag(SMatrix(W))[order], SMatrix(V)[:, order])
end

@inline LinearAlgebra.eigvals(A::RealSymmetric; options...) = eigen(A; options...).values
@inline LinearAlgebra.eigvecs(A::RealSymmetric; options...) = eigen(A; options...).vectors

## The exponential: Taylor's series for a matrix that is halved until it is small, squared back up.

@inline function Base.exp(A::StaticMatrix{N,N}) where {N}
    B = SMatrix(workspace(A))
    reach = norm(B)
    halvings = 1 < reach < Inf ? exponent(reach) + 1 : 0
    small, E = B * ldexp(one(reach), -halvings), one(B)
    for k in 18:-1:1
        E = small * E / k + I
    end
    for _ in 1:halvings
        E *= E
    end
    return E
end

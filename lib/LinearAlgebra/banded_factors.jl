# Solving with and factorising tridiagonal matrices, in time and memory in proportion to the order.

function ldiv!(A::ThreeBands, B::AbstractVecOrMat)
    check_rows(B, size(A, 1))
    U, info = eliminate_bands!(A, B)
    info == 0 || throw(SingularException(info))
    return back_substitute!(U, B)
end

# Elimination with row exchanges, applied to B too. Gives the three elements that each row of the upper
# factor can have, and the first zero pivot or 0.
function eliminate_bands!(A::ThreeBands, B::AbstractVecOrMat)
    n, T = size(A, 1), quotient_type(eltype(A), eltype(A))
    row(i, j) = ntuple(k -> j + k - 1 <= n ? convert(T, A[i, j+k-1]) : zero(T), Val(3))
    U = Vector{NTuple{3,T}}(undef, n)
    n > 0 && (U[1] = row(1, 1))
    for k in 1:n
        below = k < n ? row(k + 1, k) : (zero(T), zero(T), zero(T))
        if abs(below[1]) > abs(U[k][1])
            U[k], below = below, U[k]
            swap_rows!(B, k, k + 1)
        end
        iszero(U[k][1]) && return U, k
        k == n && break
        factor = below[1] / U[k][1]
        U[k+1] = (below[2] - factor * U[k][2], below[3] - factor * U[k][3], zero(T))
        for j in 1:size(B, 2)
            B[k+1, j] -= factor * B[k, j]
        end
    end
    return U, 0
end

function back_substitute!(U::Vector{<:Tuple}, B::AbstractVecOrMat)
    n = length(U)
    for j in 1:size(B, 2), k in n:-1:1
        rest = B[k, j]
        k + 1 <= n && (rest -= U[k][2] * B[k+1, j])
        k + 2 <= n && (rest -= U[k][3] * B[k+2, j])
        B[k, j] = rest / U[k][1]
    end
    return B
end

# A == L * D * L'. `data` has D on its diagonal, and beside it what L has below its own.
struct LDLt{T,S<:SymTridiagonal{T}} <: Factorization{T}
    data::S
end

function ldlt!(A::SymTridiagonal)
    d, e = A.dv, A.ev
    for k in 1:(length(d)-1)
        iszero(d[k]) && throw(ZeroPivotException(k))
        e[k] /= d[k]
        d[k+1] -= e[k]^2 * d[k]
    end
    return LDLt(A)
end
ldlt(A::SymTridiagonal{T}) where {T} = ldlt!(AbstractArray{quotient_type(T, T)}(A))

size(F::LDLt) = size(F.data)
components(::LDLt) = ((:L, "L factor"), (:D, "D factor"))
det(F::LDLt) = det(F.D)
logabsdet(F::LDLt) = logabsdet(F.D)
AbstractArray(F::LDLt) = F.L * F.D * F.Lt

function getproperty(F::LDLt, name::Symbol)
    A = getfield(F, :data)
    name === :d && return A.dv
    name === :D && return Diagonal(A.dv)
    name === :L && return UnitLowerTriangular(A)
    name === :Lt && return UnitUpperTriangular(A)
    return getfield(F, name)
end

function ldiv!(F::LDLt, B::AbstractVecOrMat)
    n, d, e = size(F, 1), F.data.dv, F.data.ev
    check_rows(B, n)
    for j in 1:size(B, 2)
        for k in 2:n
            B[k, j] -= e[k-1] * B[k-1, j]
        end
        for k in n:-1:1
            B[k, j] = B[k, j] / d[k] - (k < n ? e[k] * B[k+1, j] : zero(eltype(B)))
        end
    end
    return B
end

# Solving with the matrix itself is already linear in its order, so the dense factors are made only when asked for.
struct BandedLU{T,S<:Tridiagonal{T}} <: Factorization{T}
    matrix::S
    info::Int
end

function lu(A::Tridiagonal{T}; check::Bool=true) where {T}
    matrix = AbstractArray{quotient_type(T, T)}(A)
    info = eliminate_bands!(matrix, similar(matrix.d, size(A, 1), 0))[2]
    check && info != 0 && throw(SingularException(info))
    return BandedLU(matrix, info)
end

# Row exchanges need a fourth band, so A can't hold its own factors.
lu!(A::Tridiagonal; check::Bool=true) = lu(A; check)

size(F::BandedLU) = size(F.matrix)
issuccess(F::BandedLU) = F.info == 0
components(::BandedLU) = ((:L, "L factor"), (:U, "U factor"), (:p, "permutation"))
dense_lu(F::BandedLU) = lu(dense_copy(F.matrix); check=false)
getproperty(F::BandedLU, name::Symbol) = name in (:matrix, :info) ? getfield(F, name) : getproperty(dense_lu(F), name)
ldiv!(F::BandedLU, B::AbstractVecOrMat) = ldiv!(F.matrix, B)
adjoint_solve(F::BandedLU, B::AbstractVecOrMat) = F.matrix' \ B
det(F::BandedLU) = det(dense_lu(F))
logabsdet(F::BandedLU) = logabsdet(dense_lu(F))
AbstractArray(F::BandedLU) = copy(F.matrix)

# The factorisation A == U' * U of a Hermitian, positive definite matrix.

struct Cholesky{T,S<:AbstractMatrix{T}} <: Factorization{T}
    factors::S
    uplo::Char
    info::Int
end

function cholesky!(A::AbstractMatrix, ::NoPivot=NoPivot(); check::Bool=true)
    checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    info = ishermitian(A) ? factor_cholesky!(residence(data), data, uplo) : -1
    check && info != 0 && throw(PosDefException(info))
    return Cholesky(data, uplo, info)
end

function cholesky(A::AbstractMatrix, pivot::NoPivot=NoPivot(); check::Bool=true)
    work = dense_copy(root_type(eltype(A)), A)
    return cholesky!(A isa HermOrSym ? rebuild(A, work) : work, pivot; check)
end

size(F::Cholesky) = size(F.factors)
issuccess(F::Cholesky) = F.info == 0
components(::Cholesky) = ((:L, "L factor"), (:U, "U factor"))
shown_components(F::Cholesky) = (components(F)[F.uplo == 'U' ? 2 : 1],)
AbstractArray(F::Cholesky) = F.L * F.U

function getproperty(F::Cholesky, name::Symbol)
    A, upper = getfield(F, :factors), getfield(F, :uplo) == 'U'
    name === :U && return UpperTriangular(upper ? A : copy(A'))
    name === :L && return LowerTriangular(upper ? copy(A') : A)
    name === :UL && return upper ? UpperTriangular(A) : LowerTriangular(A)
    return getfield(F, name)
end

function ldiv!(F::Cholesky, B::AbstractVecOrMat)
    U = F.uplo == 'U' ? F.UL : F.UL'
    return ldiv!(U, ldiv!(U', B))
end

adjoint(F::Cholesky) = F
inv(F::Cholesky{T}) where {T} = exactly_hermitian(ldiv!(F, identity_matrix(T, F.factors)))
det(F::Cholesky) = prod(abs2, diag(F.factors))
logdet(F::Cholesky) = 2 * sum(x -> log(real(x)), diag(F.factors))
logabsdet(F::Cholesky{T}) where {T} = (logdet(F), one(T))

isposdef(x::Number) = isreal(x) && real(x) > 0
isposdef(F::Cholesky) = issuccess(F)
isposdef!(A::AbstractMatrix) = issuccess(cholesky!(A; check=false))
isposdef(A::AbstractMatrix) = ishermitian(A) && issuccess(cholesky(A; check=false))

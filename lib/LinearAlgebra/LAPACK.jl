# The commonest of LAPACK's routines by name, with the arguments and results that Julia gives them.
module LAPACK

using ..LinearAlgebra: LU, Cholesky, Tridiagonal, checksquare, uplo_char, factor_lu!, factor_cholesky!, factor_qr!,
    factor_svd!, factor_hermitian!, lu!, ldiv!
using Base: residence

getrf!(A::AbstractMatrix) = (A, factor_lu!(residence(A), A)...)
getri!(A::AbstractMatrix, ipiv::AbstractVector) = copyto!(A, inv(LU(A, collect(Int, ipiv), 0)))

function getrs!(op::AbstractChar, A::AbstractMatrix, ipiv::AbstractVector, B::AbstractVecOrMat)
    op in ('N', 'T', 'C') || throw(ArgumentError("a transpose flag must be 'N', 'T' or 'C', got $(repr(op))"))
    F = LU(A, collect(Int, ipiv), 0)
    return op == 'T' ? conj!(ldiv!(F', conj!(B))) : ldiv!(op == 'N' ? F : F', B)
end

function gesv!(A::AbstractMatrix, B::AbstractVecOrMat)
    F = lu!(A)
    return ldiv!(F, B), A, F.ipiv
end

gtsv!(dl::AbstractVector, d::AbstractVector, du::AbstractVector, B::AbstractVecOrMat) = ldiv!(Tridiagonal(dl, d, du), B)

potrf!(uplo::AbstractChar, A::AbstractMatrix) =
    (checksquare(A); (A, factor_cholesky!(residence(A), A, uplo_char(uplo))))
potrs!(uplo::AbstractChar, A::AbstractMatrix, B::AbstractVecOrMat) = ldiv!(Cholesky(A, uplo_char(uplo), 0), B)
geqrf!(A::AbstractMatrix) = (A, factor_qr!(residence(A), A))

function gesdd!(job::AbstractChar, A::AbstractMatrix)
    job in ('A', 'S', 'N') || throw(ArgumentError("the job of `gesdd!` must be 'A', 'S' or 'N'"))
    return factor_svd!(residence(A), A, job)
end

function syev!(job::AbstractChar, uplo::AbstractChar, A::AbstractMatrix)
    checksquare(A)
    values, vectors = factor_hermitian!(residence(A), A, uplo_char(uplo), job == 'V')
    return job == 'V' ? (values, copyto!(A, vectors)) : values
end

end

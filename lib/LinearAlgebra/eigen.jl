# Eigenvalues and eigenvectors.

struct Eigen{T,V,S<:AbstractMatrix{T},U<:AbstractVector{V}} <: Factorization{T}
    values::U
    vectors::S
end

by_real_part(λ::Number) = (real(λ), imag(λ))

function spectrum!(A::AbstractMatrix, vectors::Bool, sortby)
    checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    hermitian = ishermitian(A)
    values, V = hermitian ? factor_hermitian!(residence(A), data, uplo, vectors) :
                factor_general!(residence(A), A isa HermOrSym ? dense_copy(A) : A, vectors)
    (sortby === nothing || (hermitian && sortby === by_real_part)) && return values, V
    order = sortperm(values; by=sortby)
    return values[order], vectors ? V[:, order] : V
end

eigen!(A::AbstractMatrix; sortby=by_real_part) = Eigen(spectrum!(A, true, sortby)...)
eigvals!(A::AbstractMatrix; sortby=by_real_part) = spectrum!(A, false, sortby)[1]

spectrum_copy(A::AbstractMatrix) = A isa HermOrSym ? rebuild(A, root_copy(A)) : root_copy(A)
eigen(A::AbstractMatrix; options...) = eigen!(spectrum_copy(A); options...)
eigvals(A::AbstractMatrix; options...) = eigvals!(spectrum_copy(A); options...)
eigvecs(A::AbstractMatrix; options...) = eigen(A; options...).vectors
eigvals(F::Eigen) = F.values
eigvecs(F::Eigen) = F.vectors
eigvals(x::Number) = x

# Those of a diagonal or triangular matrix are its diagonal, in place.
eigvals(A::Union{Diagonal,AbstractTriangular}) = diag(A)
eigen(D::Diagonal) = Eigen(float(diag(D)), identity_matrix(float(eltype(D)), D))

function eigen(A::Union{RealHermSymComplexHerm,SymTridiagonal}, wanted::UnitRange)
    F = eigen(A)
    return Eigen(F.values[wanted], F.vectors[:, wanted])
end
eigvals(A::Union{RealHermSymComplexHerm,SymTridiagonal}, wanted::UnitRange) = eigvals(A)[wanted]

# The λ and v for which A * v == λ * B * v. If B is positive definite, its Cholesky factor keeps A's symmetry.
function eigen(A::AbstractMatrix, B::AbstractMatrix)
    ishermitian(A) && isposdef(B) || return eigen(checked_quotient(A, B))
    U = cholesky(B).U
    values, vectors = eigen(Hermitian(U' \ dense_copy(A) / U))
    return Eigen(values, U \ vectors)
end
eigvals(A::AbstractMatrix, B::AbstractMatrix) = eigen(A, B).values
eigvecs(A::AbstractMatrix, B::AbstractMatrix) = eigen(A, B).vectors

function checked_quotient(A::AbstractMatrix, B::AbstractMatrix)
    cond(B) < inv(sqrt(eps(real(root_type(eltype(B)))))) ||
        throw(ArgumentError(
            "Kiln's generalised `eigen` needs a second matrix that is well-conditioned or positive definite"))
    return B \ A
end

function real_eigvals(A::AbstractMatrix)
    values = eigvals(A)
    eltype(values) <: Real || throw(DomainError(A, "`A` cannot have complex eigenvalues."))
    return values
end
eigmax(A::AbstractMatrix) = maximum(real_eigvals(A))
eigmin(A::AbstractMatrix) = minimum(real_eigvals(A))

size(F::Eigen) = size(F.vectors)
components(::Eigen) = ((:values, "values"), (:vectors, "vectors"))
storage_of(F::Eigen) = F.vectors
det(F::Eigen) = prod(F.values)
AbstractArray(F::Eigen) = F.vectors * Diagonal(F.values) / F.vectors
ldiv!(F::Eigen, B::AbstractVecOrMat) = copyto!(B, F.vectors * (F.values .\ (F.vectors \ B)))

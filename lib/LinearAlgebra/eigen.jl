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
eigvals(A::Union{Diagonal,Bidiagonal,AbstractTriangular}) = diag(A)
eigvecs(A::Union{Diagonal,Bidiagonal,AbstractTriangular}) = eigen(A).vectors
eigen(D::Diagonal) = Eigen(float(diag(D)), identity_matrix(float(eltype(D)), D))

function eigen(A::Union{Bidiagonal,AbstractTriangular})
    F, places = eigen(root_copy(A)), invperm(sortperm(diag(A); by=by_real_part))
    return Eigen(F.values[places], with_unit_peaks(F.vectors[:, places]))
end

# The scale that Julia gives the vectors of triangular problems, and of generalised ones with no symmetry.
with_unit_peaks(V::AbstractMatrix) = isempty(V) ? V : V ./ maximum(z -> abs(real(z)) + abs(imag(z)), V; dims=1)

## Part of a real spectrum, by number or between bounds

const HasRealSpectrum = Union{RealHermSymComplexHerm,SymTridiagonal{<:Real}}

eigen(A::RealHermSymComplexHerm, wanted::UnitRange) = (F = eigen(A); Eigen(F.values[wanted], F.vectors[:, wanted]))
eigvals(A::RealHermSymComplexHerm, wanted::UnitRange) = eigvals(A)[wanted]

tridiagonal_spectrum(A::SymTridiagonal{T}, wanted::UnitRange, vectors::Bool) where {T<:Real} =
    factor_tridiagonal!(collect(root_type(T), A.dv), collect(root_type(T), A.ev), Base.unit_range(wanted), vectors)

eigen(A::SymTridiagonal{<:Real}, wanted::UnitRange=1:size(A, 1)) = Eigen(tridiagonal_spectrum(A, wanted, true)...)
eigvals(A::SymTridiagonal{<:Real}, wanted::UnitRange=1:size(A, 1)) = tridiagonal_spectrum(A, wanted, false)[1]
eigvecs(A::SymTridiagonal{<:Real}) = eigen(A).vectors

eigvals(A::HasRealSpectrum, low::Real, high::Real) = filter(λ -> low < λ <= high, eigvals(A))
function eigen(A::HasRealSpectrum, low::Real, high::Real)
    values = eigvals(A)
    return eigen(A, (count(<=(low), values)+1):count(<=(high), values))
end

## Generalised problems

# The λ and v for which A * v == λ * B * v. If B is positive definite, its Cholesky factor keeps A's symmetry.
function eigen(A::AbstractMatrix, B::AbstractMatrix)
    if !(ishermitian(A) && isposdef(B))
        F = eigen(checked_quotient(A, B))
        return Eigen(F.values, with_unit_peaks(F.vectors))
    end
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

## What follows from the eigenvalues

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

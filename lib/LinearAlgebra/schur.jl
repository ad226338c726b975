# A == Z * T * Z' with T triangular, or nearly so for a real A; and the matrix equations that it solves.

struct Schur{Ty,S<:AbstractMatrix{Ty},C<:AbstractVector} <: Factorization{Ty}
    T::S
    Z::S
    values::C
end

function schur!(A::AbstractMatrix{T}) where {T}
    n = checksquare(A)
    is_local(A) || throw(ArgumentError("`schur` is not available for a $(typeof(A))"))
    require_lapack("schur", A)
    values, imaginary, Z = Vector{T}(undef, n), Vector{real(T)}(undef, n), Matrix{T}(undef, n, n)
    with_workspace(T) do work, count
        start = ('V', 'N', C_NULL, n, A, leading_dimension(A), Ref{BlasInt}(0), values)
        T <: Real ? lapack(Val(:gees), T, start..., imaginary, Z, max(n, 1), work, count, C_NULL) :
        lapack(Val(:gees), T, start..., Z, max(n, 1), work, count, imaginary, C_NULL)
    end
    return Schur(convert(Matrix, A), Z, T <: Complex || iszero(imaginary) ? values : complex.(values, imaginary))
end
schur(A::AbstractMatrix) = schur!(root_copy(A))

size(F::Schur) = size(F.T)
components(::Schur) = ((:T, "T factor"), (:Z, "Z factor"), (:values, "eigenvalues"))
getproperty(F::Schur, name::Symbol) = getfield(F, name === :Schur ? :T : name === :vectors ? :Z : name)
AbstractArray(F::Schur) = F.Z * F.T * F.Z'

# The X for which A * X + X * B + C is zero.
function sylvester(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    size(C) == (checksquare(A), checksquare(B)) ||
        throw(DimensionMismatch("C has size $(size(C)), but needs $((size(A, 1), size(B, 1)))"))
    F, G = schur(complex(A)), schur(complex(B))
    Y = -(F.Z' * C * G.Z)
    for j in axes(Y, 2)
        Y[:, j] = UpperTriangular(F.T + G.T[j, j] * I) \ (Y[:, j] - Y[:, 1:(j-1)] * G.T[1:(j-1), j])
    end
    X = F.Z * Y * G.Z'
    return promote_type(eltype(A), eltype(B), eltype(C)) <: Real ? real(X) : X
end

lyap(A::AbstractMatrix, C::AbstractMatrix) = sylvester(A, A', C)

# Division, inverses and determinants, by whatever factorisation suits the matrix.

const SolvesDirectly = Union{Diagonal,AbstractTriangular,ThreeBands}

# A square matrix in a form that `ldiv!` takes.
function solver_for(A::AbstractMatrix)
    A isa SolvesDirectly && return A
    if is_local(A)
        istriu(A) && return istril(A) ? Diagonal(A) : UpperTriangular(A)
        istril(A) && return LowerTriangular(A)
    end
    return lu(A)
end

least_squares_solver(A::AbstractMatrix) = is_local(A) ? qr(A, ColumnNorm()) : qr(A)
@device least_squares_solver(A::AbstractMatrix) =
    throw(ArgumentError("in a kernel, `\\` needs a square matrix; got size $(size(A))"))

function factorize(A::AbstractMatrix)
    size(A, 1) == size(A, 2) || return least_squares_solver(A)
    A isa SymTridiagonal && return ldlt(A)
    A isa Tridiagonal && return lu(A)
    return isdiag(A) || !isposdef(A) ? solver_for(A) : cholesky(A)
end

function \(A::AbstractMatrix, B::AbstractVecOrMat)
    check_rows(B, size(A, 1))
    size(A, 1) == size(A, 2) || return least_squares_solver(A) \ B
    A isa Diagonal && B isa Diagonal && return Diagonal(A \ B.diag)
    T = quotient_type(A isa SolvesDirectly ? eltype(A) : quotient_type(eltype(A), eltype(A)), eltype(B))
    return ldiv!(solver_for(A), copyto!(similar(leading_array(B, A), T, size(B)), B))
end

function \(D::Diagonal, A::ThreeBands)
    check_rows(A, size(D, 1))
    check_nonsingular(D.diag)
    return map_bands((x, i, _) -> D.diag[i] \ x, A)
end

\(a::AbstractVector, B::AbstractVecOrMat) = pinv(a) * B
/(A::AbstractVecOrMat, B::AbstractVecOrMat) = copy(adjoint(adjoint(B) \ adjoint(A)))
/(x::Number, v::AbstractVector) = x * pinv(v)

function inv(A::AbstractMatrix)
    checksquare(A)
    solver = solver_for(A)
    return solver isa LU ? inv(solver) : ldiv!(solver, identity_matrix(quotient_type(eltype(A), eltype(A)), A))
end

det(x::Number) = x
logdet(x::Number) = log(x)
logabsdet(x::Number) = (log(abs(x)), sign(x))

function det(A::AbstractMatrix{T}) where {T}
    checksquare(A)
    istriu(A) || istril(A) || return A isa Hermitian ? real(det(lu(A; check=false))) : det(lu(A; check=false))
    return prod(convert(AbstractVector{quotient_type(T, T)}, diag(A)))
end

function logabsdet(A::AbstractMatrix)
    magnitude, phase = logabsdet(lu(A; check=false))
    return magnitude, A isa Hermitian ? sign(real(phase)) : phase
end

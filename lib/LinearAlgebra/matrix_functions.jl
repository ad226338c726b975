# Powers and elementary functions of square matrices.

function ^(A::AbstractMatrix, p::Integer)
    checksquare(A)
    A isa Diagonal && return Diagonal(A.diag .^ p)
    p < 0 && return inv(A)^-p
    p == 0 && return one(A)
    p == 1 && return copy(A)
    half = A^(p ÷ 2)
    return isodd(p) ? half * half * A : half * half
end

^(A::AbstractMatrix, p::Real) = isinteger(p) ? float(A)^Integer(p) : through_eigenvalues(x -> x^p, A)
^(x::Number, A::AbstractMatrix) = exp(log(x) * A)
sqrt(A::AbstractMatrix) = through_eigenvalues(sqrt, A)
log(A::AbstractMatrix) = through_eigenvalues(log, A)

# For `f` with a branch cut on the negative axis. The result is real if A is, and no eigenvalue is on the cut.
function through_eigenvalues(f, A::AbstractMatrix)
    A isa Diagonal && return Diagonal(f.(A.diag))
    values, V = eigen(A)
    on_cut = any(λ -> isreal(λ) && real(λ) < 0, values)
    scaled_vectors = V * Diagonal(f.(on_cut ? complex(values) : values))
    if ishermitian(A)
        result = scaled_vectors * V'
        return on_cut ? result : A isa HermOrSym ? rebuild(A, result) : dense_copy(Hermitian(result))
    end
    cond(V) < inv(cbrt(eps(real(eltype(V))))) ||
        throw(ArgumentError("Kiln's `sqrt`, `log` and fractional powers need a matrix with well-conditioned eigenvectors"))
    return eltype(A) <: Real && !on_cut ? real(scaled_vectors / V) : scaled_vectors / V
end

# At this degree, the diagonal Padé approximant of exp is exact to Float64's precision for norms up to 2.
const PADE_DEGREE = 9

# Halves the matrix until the approximant holds, and squares the result as many times.
function exp(A::AbstractMatrix)
    checksquare(A)
    A isa Diagonal && return Diagonal(exp.(A.diag))
    X = root_copy(A)
    check_finite(X)
    halvings = ceil(Int, log2(max(opnorm(X, 1) / 2, 1)))
    result = pade_exp(rdiv!(X, exp2(halvings)))
    for _ in 1:halvings
        result *= result
    end
    return A isa RealHermSymComplexHerm ? rebuild(A, result) : result
end

function pade_exp(X::AbstractMatrix)
    term = one(X)
    even, odd = copy(term), zero(X)
    for k in 1:PADE_DEGREE
        term = rmul!(term * X, (PADE_DEGREE - k + 1) / (k * (2PADE_DEGREE - k + 1)))
        (iseven(k) ? even : odd) .+= term
    end
    return (even - odd) \ (even + odd)
end

cos(A::AbstractMatrix) = eltype(A) <: Real ? real(exp(im * A)) : (exp(im * A) + exp(-im * A)) / 2
sin(A::AbstractMatrix) = eltype(A) <: Real ? imag(exp(im * A)) : (exp(im * A) - exp(-im * A)) / 2im

# Powers and elementary functions of square matrices.

function ^(A::AbstractMatrix, p::Integer)
    checksquare(A)
    A isa Diagonal && return Diagonal(A.diag .^ p)
    p < 0 && return inv(A)^-p
    p == 0 && return one(A)
    p == 1 && return copy(A)
    half = A^(p ÷ 2)
    power = isodd(p) ? half * half * A : half * half
    return A isa HermOrSym ? rebuild(A, power) : power
end

^(A::AbstractMatrix, p::Real) =
    isinteger(p) ? float(A)^Integer(p) : with_branch_cut(x -> x^p, T -> exp(p * triangular_log(T)), A)
^(x::Number, A::AbstractMatrix) = exp(log(x) * A)
sqrt(A::AbstractMatrix) = with_branch_cut(sqrt, triangular_sqrt, A)
log(A::AbstractMatrix) = with_branch_cut(log, triangular_log, A)

# For `f` with a cut along the negative axis. The result is real if A is, and no eigenvalue is on the cut.
function with_branch_cut(f, of_triangular, A::AbstractMatrix)
    checksquare(A)
    A isa Diagonal && return Diagonal(f.(A.diag))
    ishermitian(A) && return of_hermitian(f, A)
    F = schur(complex(A))
    result = F.Z * of_triangular(F.T) * F.Z'
    return eltype(A) <: Real && !any(λ -> isreal(λ) && real(λ) < 0, eigvals(A)) ? real(result) : result
end

function of_hermitian(f, A::AbstractMatrix)
    values, V = eigen(A)
    any(<(0), values) && return V * Diagonal(f.(complex(values))) * V'
    result = V * Diagonal(f.(values)) * V'
    return A isa HermOrSym ? rebuild(A, result) : exactly_hermitian(result)
end

# Solves R * R == T one column at a time, from the diagonal up.
function triangular_sqrt(T::Matrix)
    R = zero(T)
    for j in axes(T, 2)
        R[j, j] = sqrt(T[j, j])
        for i in (j-1):-1:1
            rest = T[i, j] - sum(k -> R[i, k] * R[k, j], (i+1):(j-1); init=zero(eltype(T)))
            R[i, j] = iszero(rest) ? rest : rest / (R[i, i] + R[j, j])
        end
    end
    return R
end

# Takes square roots until T is near I, where log(T) = 2 atanh((T - I) / (T + I)) converges by two digits a term.
function triangular_log(T::Matrix)
    check_nonsingular(diag(T))
    roots = 0
    while opnorm(T - I, 1) > 0.2
        T = triangular_sqrt(T)
        roots += 1
    end
    term = (T + I) \ (T - I)
    square, total = term * term, copy(term)
    for k in 3:2:19
        term *= square
        total .+= term ./ k
    end
    return rmul!(total, exp2(roots + 1))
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
    return A isa RealHermSymComplexHerm ? rebuild(A, result) : ishermitian(A) ? exactly_hermitian(result) : result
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
Base.tan(A::AbstractMatrix) = sin(A) / cos(A)
Base.cis(A::AbstractMatrix) = exp(im * A)
Base.sincos(A::AbstractMatrix) = (sin(A), cos(A))
Base.cosh(A::AbstractMatrix) = (exp(A) + exp(-A)) / 2
Base.sinh(A::AbstractMatrix) = (exp(A) - exp(-A)) / 2
Base.tanh(A::AbstractMatrix) = sinh(A) / cosh(A)

# The gamma function, its logarithm and derivatives, and the beta function.

# The Bernoulli numbers B2, B4, ..., B20.
const BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510, 43867 / 798, -174611 / 330)

@inline function gamma(x::NativeFloat)
    x < 0 && x == trunc(x) && return outside(x, "NaN result for non-NaN input.")
    Core.target() === :host && 1 <= x <= 21 && isinteger(x) && return oftype(x, factorial(Int(x) - 1))
    return math(:tgamma, x)
end

function logabsgamma(x::NativeFloat)
    return (math(:lgamma, x), signbit(x) && !(x < 0 && isinteger(x)) && (iszero(x) || isodd(floor(x))) ? -1 : 1)
end

logabsgamma(x::Real) = ((value, sign) = logabsgamma(Float64(x)); (oftype(float(x), value), sign))
lgamma(x::Real) = logabsgamma(x)[1]

function loggamma(x::NativeFloat)
    value, sign = logabsgamma(x)
    return sign < 0 ? outside(x, "`gamma(x)` must be non-negative") : value
end

logfactorial(n::Integer) = n < 0 ? throw(DomainError(n, "`x` must be non-negative.")) : loggamma(n + one(n))

# What Stirling's series adds to (z - 1/2) log(z) - z + log(2π) / 2, for real(z) >= 8.
stirling_correction(z::Number) = evalpoly(inv(z * z), ntuple(k -> BERNOULLI[k] / (2k * (2k - 1)), Val(10))) / z

# Stirling's series, after moving right until it converges. Summing logarithms keeps the branch continuous.
function loggamma(w::Complex)
    z, shifted = ComplexF64(w), 0.0im
    while real(z) < 8 && isfinite(z)
        shifted += log(z)
        z += 1
    end
    return oftype(float(w), (z - 0.5) * log(z) - z + log(2π) / 2 + stirling_correction(z) - shifted)
end

gamma(z::Complex) = exp(loggamma(z))

function digamma_series(x::Union{Float64,ComplexF64})
    z, total = x, zero(x)
    if real(z) <= 0
        total -= π * cospi(z) / sinpi(z)
        z = 1 - z
    end
    while real(z) < 8
        total -= inv(z)
        z += 1
    end
    w = inv(z * z)
    return total + log(z) - 0.5 / z - w * evalpoly(w, ntuple(k -> BERNOULLI[k] / 2k, Val(10)))
end
digamma(x::Float64) = digamma_series(x)
digamma(z::Complex) = oftype(float(z), digamma_series(ComplexF64(z)))

trigamma(x::Float64) = x > 0 ? zeta(2.0, x) : (π / sinpi(x))^2 - zeta(2.0, 1 - x)

function polygamma(m::Integer, x::Real)
    m < 0 && throw(DomainError(m, "`m` must not be negative."))
    m <= 1 && return m == 0 ? digamma(x) : trigamma(x)
    y, total = Float64(x), 0.0
    while -Inf < y <= 0
        total += y^(-m - 1)
        y += 1
    end
    return oftype(float(x), (isodd(m) ? 1 : -1) * gamma(m + 1.0) * (total + zeta(m + 1.0, y)))
end

function invdigamma(y::Float64)
    x = y >= -2.22 ? exp(y) + 0.5 : -1 / (y + MathConstants.γ)
    for _ in 1:6
        x -= (digamma(x) - y) / trigamma(x)
    end
    return x
end

# log(Γ(large) / Γ(large + small)), whose two logarithms would cancel.
log_gamma_ratio(small::Float64, large::Float64) =
    small - small * log(large) - (large + small - 0.5) * log1p(small / large) + stirling_correction(large) - stirling_correction(large + small)

function logabsbeta(a::Real, b::Real)
    small, large = minmax(a, b)
    small > 0 && 8 <= large < Inf && return (in_double((s, l) -> loggamma(s) + log_gamma_ratio(s, l), small, large), 1)
    (x, s), (y, t), (z, u) = logabsgamma(a), logabsgamma(b), logabsgamma(a + b)
    return (x + y - z, s * t * u)
end

function logbeta(a::Real, b::Real)
    value, sign = logabsbeta(a, b)
    return sign < 0 ? outside(value, "`beta(a, b)` must be non-negative") : value
end

beta(a::Real, b::Real) = in_double(beta, a, b)
function beta(a::Float64, b::Float64)
    min(a, b) > 0 && a + b < 170 && return gamma(a) / gamma(a + b) * gamma(b)
    value, sign = logabsbeta(a, b)
    return sign * exp(value)
end

# The older names.
lbeta(a::Real, b::Real) = logabsbeta(a, b)[1]
const lfactorial = logfactorial

function logabsbinomial(n::Integer, k::Integer)
    n < 0 && k >= 0 && return (logabsbinomial(k - n - 1, k)[1], isodd(k) ? -1 : 1)
    0 <= k <= n || return (-Inf, 0)
    return (k == 0 || k == n ? 0.0 : -log1p(n) - logbeta(n - k + 1.0, k + 1.0), 1)
end

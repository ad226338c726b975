# The incomplete gamma and beta functions, and the exponential and elliptic integrals.

# exp(x) x^-a Γ(a, x), which converges quickly for x > a + 1.
upper_gamma_fraction(a::Float64, x::Float64) = inv(continued_fraction(k -> (k * (a - k), x + 2k + 1 - a), x + 1 - a))

# The lower and upper parts of Γ(a), as shares of it. The last argument asks for a precision, and full is given.
gamma_inc(a::Real, x::Real, ::Integer=0) = in_double(gamma_shares, a, x)

function gamma_shares(a::Float64, x::Float64)
    (a < 0 || x < 0 || a == x == 0) && return (outside(min(a, x), "`a` and `x` must be positive"), NaN)
    (isinf(x) || iszero(a)) && return (1.0, 0.0)
    weight = exp(a * log(x) - x - loggamma(a))
    if x < a + 1
        lower = weight * series(k -> x / (a + k), 1 / a)
        return (lower, 1 - lower)
    end
    upper = weight * upper_gamma_fraction(a, x)
    return (1 - upper, upper)
end

# The upper incomplete gamma function.
gamma(a::Real, x::Real) = in_double(upper_gamma, a, x)

function upper_gamma(a::Float64, x::Float64)
    max(a + 1, 1) < x < Inf && return exp(a * log(x) - x) * upper_gamma_fraction(a, x)
    a > 0 && return gamma(a) * gamma_shares(a, x)[2]
    x == Inf && return 0.0
    x <= 0 && return iszero(x) ? Inf : outside(x, "`x` must not be negative")
    order = a - floor(a)
    value = iszero(order) ? expint(x) : gamma(order) * gamma_shares(order, x)[2]
    for _ in 1:-floor(Int, a)
        order -= 1
        value = (value - x^order * exp(-x)) / order
    end
    return value
end

loggamma(a::Real, x::Real) = in_double(log_upper_gamma, a, x)

function log_upper_gamma(a::Float64, x::Float64)
    max(a + 1, 1) < x < Inf && return a * log(x) - x + log(upper_gamma_fraction(a, x))
    return a > 0 ? loggamma(a) + log(gamma_shares(a, x)[2]) : log(upper_gamma(a, x))
end

# The least x up to `most` at which `shares(x)` reaches (p, q), by bisecting the floats' bits. The smaller is the exact one.
@inline function invert_shares(shares, p::Float64, q::Float64, most::Float64)
    min(p, q) >= 0 && abs(p + q - 1) <= 1e-6 || return outside(p, "`p` and `q` must be shares that add up to 1")
    (iszero(p) || iszero(q)) && return iszero(p) ? 0.0 : most
    low, high = 0, reinterpret(Int, most)
    while high - low > 1
        middle = low + (high - low) ÷ 2
        below, above = shares(reinterpret(Float64, middle))
        low, high = (p <= q ? below >= p : above <= q) ? (low, middle) : (middle, high)
    end
    return reinterpret(Float64, high)
end

gamma_inc_inv(a::Real, p::Real, q::Real) = in_double((a, p, q) -> invert_shares(x -> gamma_shares(a, x), p, q, Inf), a, p, q)

function beta_inc_inv(a::Real, b::Real, p::Real, q::Real=1 - p)
    return in_double(a, b, p, q) do a, b, p, q
        (invert_shares(x -> beta_shares(a, b, x), p, q, 1.0), invert_shares(y -> beta_shares(b, a, y), q, p, 1.0))
    end
end

# The parts of B(a, b) below and above `x`, as shares of it.
beta_inc(a::Real, b::Real, x::Real) = in_double(beta_shares, a, b, x)

function beta_shares(a::Float64, b::Float64, x::Float64)
    min(a, b) > 0 && 0 <= x <= 1 || return (outside(x, "`a` and `b` must be positive, and `x` between 0 and 1"), NaN)
    is_low = x < (a + 1) / (a + b + 2)
    share = is_low ? lower_beta_share(a, b, x) : lower_beta_share(b, a, 1 - x)
    return is_low ? (share, 1 - share) : (1 - share, share)
end

function lower_beta_share(a::Float64, b::Float64, x::Float64)
    fraction = continued_fraction(1.0) do k
        m = k >> 1
        (x * (isodd(k) ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + k - 1) * (a + k)), 1.0)
    end
    return exp(a * log(x) + b * log1p(-x) - logbeta(a, b)) / (a * fraction)
end

exponential_series(x::Float64) = MathConstants.γ + log(abs(x)) + series(k -> x * k / (k + 1)^2, x)

function expint(x::Float64)
    x < 0 && return outside(x, "`expint` of a negative number is complex")
    return x <= 1 ? -exponential_series(-x) : isinf(x) ? 0.0 : exp(-x) * upper_gamma_fraction(0.0, x)
end

expint(order::Real, x::Real) = in_double(expint, order, x)

function expint(order::Float64, x::Float64)
    iszero(x) && return order > 1 ? 1 / (order - 1) : Inf
    max(2 - order, 1) < x < Inf && return exp(-x) * upper_gamma_fraction(1 - order, x)
    isinf(x) && return 0.0
    steps = max(0, ceil(Int, order) - 2) # taken upward from a low order, since a high power of `x` may underflow
    value = x^(order - steps - 1) * upper_gamma(1 - order + steps, x)
    for k in steps:-1:1
        value = (exp(-x) - x * value) / (order - k)
    end
    return value
end

expintx(x::Float64) = x <= 1 || isinf(x) ? exp(min(x, 1)) * expint(x) : upper_gamma_fraction(0.0, x)

# E1(ix), which is -Ci(x) + i(Si(x) - π/2), for x > 2.
imaginary_expint(x::Float64) = isinf(x) ? 0.0im : cis(-x) / continued_fraction(k -> (-1.0k * k, complex(2k + 1, x)), complex(1, x))

function sinint(x::Float64)
    abs(x) > 2 && return copysign(π / 2 + imag(imaginary_expint(abs(x))), x)
    return series(k -> -x * x * (2k - 1) / (2k * (2k + 1)^2), x)
end

function cosint(x::Float64)
    x < 0 && return outside(x, "`x` must be positive.")
    x > 2 && return -real(imaginary_expint(x))
    return MathConstants.γ + log(x) + series(k -> -x * x * k / ((k + 1) * (2k + 1) * (2k + 2)), -x * x / 4)
end

function expinti(x::Float64)
    x < 0 && return -expint(-x)
    return x < 45 ? exponential_series(x) : isinf(x) ? x : exp(x) * series(k -> k / x, 1 / x)
end

# The complete elliptic integrals of both kinds, by the arithmetic-geometric mean.
function elliptic(m::Float64)
    m > 1 && return (outside(m, "`m` must lie between -Inf and 1"), NaN)
    m == 1 && return (Inf, 1.0)
    a, b, deficit, weight = 1.0, sqrt(1 - m), m / 2, 1.0
    while abs(a - b) > 4 * EPS * a
        deficit += weight * ((a - b) / 2)^2
        a, b, weight = (a + b) / 2, sqrt(a * b), 2 * weight
    end
    first_kind = π / (a + b)
    return (first_kind, first_kind * (1 - deficit))
end

ellipk(m::Float64) = elliptic(m)[1]
ellipe(m::Float64) = elliptic(m)[2]

# Bessel functions of real order and argument.

besselj0(x::NativeFloat) = math(:j0, x)
besselj1(x::NativeFloat) = math(:j1, x)
bessely0(x::NativeFloat) = x < 0 ? outside(x, "`x` must be nonnegative.") : math(:y0, x)
bessely1(x::NativeFloat) = x < 0 ? outside(x, "`x` must be nonnegative.") : math(:y1, x)

jinc(x::Real) = iszero(x) ? one(float(x)) : isinf(x) ? zero(x) : 2 * besselj1(π * x) / (π * x)

for f in (:besselj, :bessely, :besseli, :besselix, :besselk, :besselkx)
    @eval $f(order::Real, x::Real) = in_double($f, order, x)
end

besselh(order::Real, kind::Integer, x::Real) =
    kind in (1, 2) ? Complex(besselj(order, x), (3 - 2kind) * bessely(order, x)) : throw(ArgumentError("the kind must be 1 or 2"))
besselh(order::Real, x::Real) = besselh(order, 1, x)
hankelh1(order::Real, x::Real) = besselh(order, 1, x)
hankelh2(order::Real, x::Real) = besselh(order, 2, x)

function sphericalbesselj(n::Real, x::Real)
    return in_double((n, x) -> iszero(x) ? Float64(iszero(n)) : sqrt(π / 2x) * besselj(n + 0.5, x), n, x)
end

sphericalbessely(n::Real, x::Real) = in_double((n, x) -> sqrt(π / 2x) * bessely(n + 0.5, x), n, x)

# Whether the expansions in 1/x reach full precision.
is_far(order::Float64, x::Float64) = x > 25 + order^2 / 2

# The sum over k of unit^k a_k(order) / x^k, which all the large-argument expansions share.
function far_series(order::Float64, x::Float64, unit::Number)
    total = term = one(unit)
    for k in 1:40
        term *= unit * (4 * order^2 - (2k - 1)^2) / (8k * x)
        total += term
        abs2(term) > EPS^2 / 16 || break
    end
    return total
end

# J + iY.
function far_hankel(order::Float64, x::Float64)
    return sqrt(2 / (π * x)) * cis(x) * cispi(-order / 2 - 0.25) * far_series(order, x, 1.0im)
end

function besselj(order::Float64, x::Float64)
    isnan(order + x) && return NaN
    if isinteger(order)
        n = abs(order)
        value = n == 0 ? besselj0(x) : n == 1 ? besselj1(abs(x)) : besselj_of_positive(n, abs(x))
        return isodd(n) && (order < 0) != (x < 0) ? -value : value
    end
    return x < 0 ? outside(x, "`x` must be nonnegative for a fractional order.") : besselj_of_positive(order, x)
end

function besselj_of_positive(order::Float64, x::Float64)
    isinf(x) && return 0.0
    is_far(order, x) && return real(far_hankel(order, x))
    x <= 2 && return series(k -> -x * x / (4k * (k + order)), leading_term(order, x, 0.0))
    return miller(order, x)
end

# (x/2)^order / Γ(order + 1) / exp(shrink)
function leading_term(order::Float64, x::Float64, shrink::Float64)
    abs(order) < 100 && shrink < 600 && return (x / 2)^order / gamma(order + 1) * exp(-shrink)
    magnitude, sign = logabsgamma(order + 1)
    return sign * exp(order * log(x / 2) - magnitude - shrink)
end

# Miller's method: the recurrence is stable downward from any start far enough above. With f the fraction of the
# order, the scale then follows from (x/2)^f = Γ(f + 1) (J(f) + Σ weight(k) J(f + 2k)).
function miller(order::Float64, x::Float64)
    wanted = floor(Int, order)
    f = order - wanted
    top = max(wanted, ceil(Int, x))
    above, current, result, total = 0.0, 1.0, 0.0, 0.0
    for n in top+20+ceil(Int, 12 * cbrt(x)):-1:min(wanted, 0)
        n == wanted && (result = current)
        if n >= 2 && iseven(n)
            k = n >> 1
            total = (f + n) * current + total * (f + k) / (k + 1)
        elseif n == 0
            total += current
        end
        above, current = current, 2 * (f + n) / x * current - above
        if abs(current) > 1e100
            above, current, result, total = (above, current, result, total) ./ current # to 1, so that `result` cannot underflow early
        end
    end
    return result / total * leading_term(f, x, 0.0)
end

function bessely(order::Float64, x::Float64)
    x < 0 && return outside(x, "`x` must be nonnegative.")
    isinf(x) && return 0.0
    is_far(order, x) && return imag(far_hankel(order, x))
    isinteger(order) || return (besselj(order, x) * cospi(order) - besselj(-order, x)) / sinpi(order)
    current, next = bessely0(x), bessely1(x)
    for n in 1:Int(abs(order))
        current, next = next, isinf(next) ? next : 2n / x * next - current
    end
    return order < 0 && isodd(order) ? -current : current
end

besseli(order::Float64, x::Float64) = scaled_besseli(order, x, 0.0)
besselix(order::Float64, x::Float64) = scaled_besseli(order, x, abs(x))

# I(order, x) / exp(shrink)
function scaled_besseli(given_order::Float64, signed_x::Float64, shrink::Float64)
    order, x = isinteger(given_order) ? abs(given_order) : given_order, abs(signed_x)
    signed_x < 0 && !isinteger(order) && return outside(signed_x, "`x` must be nonnegative for a fractional order.")
    sign = signed_x < 0 && isodd(order) ? -1.0 : 1.0
    is_far(order, x) && return sign * exp(x - shrink) / sqrt(2π * x) * far_series(order, x, -1.0)
    # The terms are summed outward from the largest, since the first may underflow.
    peak = x < 600 ? 0 : floor(Int, (hypot(order, x) - order) / 2)
    rising = series(j -> x * x / (4 * (peak + j) * (peak + j + order)), 1.0)
    peak == 0 && return sign * leading_term(order, x, shrink) * rising
    falling = series(j -> 4 * (peak - j + 1) * (peak - j + 1 + order) / (x * x), 1.0)
    largest = exp((2 * peak + order) * log(x / 2) - logfactorial(peak) - loggamma(peak + order + 1) - shrink)
    return sign * largest * (rising + falling - 1)
end

besselk(order::Float64, x::Float64) = besselkx(order, x) * exp(-x)

# The trapezoid rule on ∫ exp(x - x cosh t) cosh(order t) dt converges exponentially.
function besselkx(order::Float64, x::Float64)
    x <= 0 && return iszero(x) ? Inf : outside(x, "`x` must be nonnegative.")
    is_far(order, x) && return sqrt(π / 2x) * far_series(order, x, 1.0)
    h = min(0.2, 0.5 / sqrt(hypot(order, x)))
    total = 0.5
    for k in 1:1_000_000
        t = k * h
        term = exp(abs(order) * t - 2x * sinh(t / 2)^2) * (1 + exp(-2 * abs(order) * t)) / 2
        total += term
        term > EPS / 16 * total || break
    end
    return h * total
end

# The scale is 1 for a real argument.
besseljx(order::Real, x::Real) = besselj(order, x)
besselyx(order::Real, x::Real) = bessely(order, x)

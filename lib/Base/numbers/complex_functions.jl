# The elementary functions of complex numbers. On a branch cut, the sign of a zero picks the side.

cis(angle::Real) = ((s, c) = sincos(angle); Complex(c, s))
cis(z::Complex) = exp(times_i(z))
cispi(x::Real) = ((s, c) = sincospi(x); Complex(c, s))
cispi(z::Complex) = exp(-(π * z.im)) * cispi(z.re)

times_i(z::Complex) = Complex(-z.im, z.re)
over_i(z::Complex) = Complex(z.im, -z.re)

# The sine and cosine, with NaN instead of an error for an infinite angle.
quiet_sincos(x::Real) = isinf(x) ? (oftype(x, NaN), oftype(x, NaN)) : sincos(x)

# A product in which an exact zero factor wins over an infinite or undefined one.
function strong_product(a::Real, b::Real)
    return (iszero(a) || iszero(b)) && !isfinite(a + b) ? flipsign(copysign(zero(a), a), b) : a * b
end

function polar(radius::Real, angle::Real)
    s, c = quiet_sincos(angle)
    return Complex(strong_product(radius, c), strong_product(radius, s))
end

exp(z::Complex) = (w = float(z); polar(exp(w.re), w.im))
exp2(z::Complex) = (w = float(z); polar(exp2(w.re), w.im * log(oftype(w.im, 2))))
exp10(z::Complex) = (w = float(z); polar(exp10(w.re), w.im * log(oftype(w.im, 10))))

function expm1(z::Complex)
    x, y = reim(float(z))
    abs(x) < 1 && isfinite(y) || return exp(z) - 1
    return Complex(expm1(x) - 2 * exp(x) * sin(y / 2)^2, exp(x) * sin(y))
end

function sqrt(z::Complex)
    x, y = reim(float(z))
    isinf(y) && return Complex(abs(y), y)
    iszero(x) && iszero(y) && return Complex(zero(x), y)
    largest = max(abs(x), abs(y))
    isfinite(largest) && largest > floatmax(x) / 4 && return 2 * sqrt_in_range(x / 4, y / 4)
    largest < floatmin(x) * 4 && return sqrt_in_range(x / eps(typeof(x))^2, y / eps(typeof(x))^2) * eps(typeof(x))
    return sqrt_in_range(x, y)
end

function sqrt_in_range(x::T, y::T) where {T<:Real}
    larger = sqrt((abs(x) + hypot(x, y)) / 2)
    smaller = abs(y) / larger / 2
    return x < 0 ? Complex(smaller, copysign(larger, y)) : Complex(larger, copysign(smaller, y))
end

function log(z::Complex)
    x, y = reim(float(z))
    large, small = max(abs(x), abs(y)), min(abs(x), abs(y))
    # Near the unit circle the logarithm of the modulus would lose its leading digits.
    is_near_one = 0.7 < large && (large <= 1.25 || large * large + small * small < 3)
    modulus = is_near_one ? log1p((large - 1) * (large + 1) + small * small) / 2 :
              large > floatmax(x) / 2 ? log(hypot(x / 2, y / 2)) + log(oftype(x, 2)) : log(hypot(x, y))
    return Complex(modulus, atan(y, x))
end

log2(z::Complex) = (w = log(z); w / log(oftype(w.re, 2)))
log10(z::Complex) = (w = log(z); w / log(oftype(w.re, 10)))

function log1p(z::Complex)
    x, y = reim(float(z))
    abs(x) < 0.5 && abs(y) < 0.5 || return log(1 + z)
    return Complex(log1p(x * (2 + x) + y * y) / 2, atan(y, 1 + x))
end

(^)(z::Complex, p::Complex) = complex_power(map(float, promote(z, p))...)
(^)(z::Complex, p::AbstractFloat) = complex_power(promote(z, p)...)
(^)(z::Complex, p::Rational) = z^oftype(float(z.re), p)

function complex_power(z::Complex{T}, p::Complex{T}) where {T<:Real}
    iszero(p) && return one(z)
    isreal(p) && isinteger(p.re) && abs(p.re) < 2^31 && return z^Int(p.re)
    iszero(z) && return p.re > 0 ? zero(z) : Complex(T(NaN), T(NaN))
    radius, turn = abs(z), angle(z)
    if isreal(p)
        return isreal(z) && z.re < 0 ? radius^p.re * cispi(flipsign(p.re, z.im)) : polar(radius^p.re, p.re * turn)
    end
    return polar(radius^p.re * exp(-p.im * turn), p.re * turn + p.im * log(radius))
end

function sinh(z::Complex)
    x, y = reim(float(z))
    s, c = quiet_sincos(y)
    return Complex(strong_product(sinh(x), c), strong_product(cosh(x), s))
end

function cosh(z::Complex)
    x, y = reim(float(z))
    s, c = quiet_sincos(y)
    return Complex(strong_product(cosh(x), c), strong_product(sinh(x), s))
end

function tanh(z::Complex)
    x, y = reim(float(z))
    abs(x) > log(floatmax(x)) / 4 && return Complex(copysign(one(x), x), copysign(zero(x), quiet_sincos(2 * y)[1]))
    t, s = isinf(y) ? oftype(y, NaN) : tan(y), sinh(x)
    secant2 = 1 + t * t
    return Complex(secant2 * sqrt(1 + s * s) * s, t) / (1 + secant2 * s * s)
end

sin(z::Complex) = over_i(sinh(times_i(float(z))))
cos(z::Complex) = cosh(times_i(float(z)))
tan(z::Complex) = over_i(tanh(times_i(float(z))))

function sinpi(z::Complex)
    s, c = sincospi(z.re)
    return Complex(strong_product(s, cosh(π * z.im)), strong_product(c, sinh(π * z.im)))
end

function cospi(z::Complex)
    s, c = sincospi(z.re)
    return Complex(strong_product(c, cosh(π * z.im)), -strong_product(s, sinh(π * z.im)))
end

# The inverse functions follow Kahan's "Branch Cuts for Complex Elementary Functions".
function asin(z::Complex)
    w = float(z)
    a, b = sqrt(1 - w), sqrt(1 + w)
    return Complex(atan(w.re, real(a * b)), asinh(imag(conj(a) * b)))
end

function acos(z::Complex)
    a, b = sqrt(1 - float(z)), sqrt(1 + float(z))
    return Complex(2 * atan(a.re, b.re), asinh(imag(conj(b) * a)))
end

function acosh(z::Complex)
    a, b = sqrt(float(z) - 1), sqrt(float(z) + 1)
    return Complex(asinh(real(conj(a) * b)), 2 * atan(a.im, b.re))
end

function atanh(z::Complex)
    x, y = reim(float(z))
    signbit(x) && return -atanh(Complex(-x, -y))
    max(x, abs(y)) > sqrt(floatmax(x)) / 4 && return Complex(real(inv(Complex(x, y))), copysign(oftype(x, π) / 2, y))
    return Complex(log1p(4 * x / ((1 - x)^2 + y * y)) / 4, atan(2 * y, (1 - x) * (1 + x) - y * y) / 2)
end

asinh(z::Complex) = over_i(asin(times_i(float(z))))
atan(z::Complex) = over_i(atanh(times_i(float(z))))

# Exact fractions. They are kept in lowest terms with the sign in the numerator, and throw where they would overflow.

struct Rational{T<:Integer} <: Real
    num::T
    den::T
    function Rational{T}(numerator::Integer, denominator::Integer) where {T<:Integer}
        iszero(numerator) && iszero(denominator) &&
            throw(ArgumentError(LazyString("invalid rational: zero(", T, ")//zero(", T, ")")))
        num, den = cancel(promote(numerator, denominator)...)
        return signbit(den) ? new{T}(checked_neg(num), checked_neg(den)) : new{T}(num, den)
    end
end

# From parts that are in lowest terms already.
unsafe_rational(num::T, den::T) where {T<:Integer} = Core.new(Rational{T}, num, den)
unsafe_rational(num::Integer, den::Integer) = unsafe_rational(promote(num, den)...)

function cancel(a::Integer, b::Integer)
    common = gcd(a, b)
    return iszero(common) ? throw(DivideError()) : (div(a, common), div(b, common))
end

Rational(num::Integer, den::Integer) = Rational{promote_typeof(num, den)}(num, den)
Rational(n::Integer) = unsafe_rational(n, one(n))
Rational(x::Float64) = Rational{Int}(x)
Rational(x::Union{Float16,Float32}) = Rational{Int}(x)
Rational{T}(n::Integer) where {T<:Integer} = unsafe_rational(T(n), one(T))
Rational{T}(x::Rational) where {T<:Integer} = unsafe_rational(T(x.num), T(x.den))
Rational{T}(x::Rational{T}) where {T<:Integer} = x
Rational{T}(x::AbstractIrrational) where {T<:Integer} = rationalize(T, x; tol=0)

function Rational{T}(x::AbstractFloat) where {T<:Integer}
    r = rationalize(T, x; tol=0)
    x == oftype(x, r) || throw(InexactError(:Rational, Rational{T}, x))
    return r
end

(::Type{T})(x::Rational) where {T<:Integer} = isinteger(x) ? T(x.num) : throw(InexactError(nameof(T), T, x))
Bool(x::Rational) = x == 0 ? false : x == 1 ? true : throw(InexactError(:Bool, Bool, x))
(::Type{T})(x::Rational) where {T<:AbstractFloat} = T(x.num) / T(x.den)
Float16(x::Rational) = Float16(Float32(x))
AbstractFloat(x::Rational) = float(x.num) / float(x.den)

promote_rule(::Type{Rational{T}}, ::Type{S}) where {T,S<:Integer} = Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{Rational{S}}) where {T,S} = Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{S}) where {T,S<:AbstractFloat} = promote_type(T, S)
widen(::Type{Rational{T}}) where {T} = Rational{widen(T)}

const Exact = Union{Integer,Rational}

(//)(num::Integer, den::Integer) = Rational(num, den)
(//)(x::Exact, y::Exact) = Rational(x) * inv(Rational(y))
(//)(items::AbstractArray, y::Number) = items .// y

numerator(n::Integer) = n
numerator(x::Rational) = x.num
denominator(n::Integer) = one(n)
denominator(x::Rational) = x.den
decompose(x::Rational) = (x.num, 0, x.den)

typemin(::Type{Rational{T}}) where {T} = T <: Signed ? unsafe_rational(-one(T), zero(T)) : zero(Rational{T})
typemax(::Type{Rational{T}}) where {T} = unsafe_rational(one(T), zero(T))
isinteger(x::Rational) = isone(x.den)
iszero(x::Rational) = iszero(x.num)
isnan(::Rational) = false
isfinite(x::Rational) = !iszero(x.den)
exponent(x::Rational) = (guess = exponent(x.num) - exponent(x.den); guess - (abs(x) < exp2(guess)))
ispow2(x::Rational) = ispow2(x.num) & ispow2(x.den)
signbit(x::Rational) = signbit(x.num)
sign(x::Rational) = oftype(x, sign(x.num))
abs(x::Rational) = unsafe_rational(checked_abs(x.num), x.den)
checked_magnitude(x::Rational) = abs(x)
uabs(x::Rational) = abs(x)
inv(x::Rational) = signbit(x) ? unsafe_rational(-x.den, checked_neg(x.num)) : unsafe_rational(x.den, x.num)
(-)(x::Rational) = unsafe_rational(checked_neg(x.num), x.den)

# The numerators of `x` and `y` over their least common denominator, and that denominator.
function common_denominator(x::Rational, y::Rational)
    p, q = cancel(x.den, y.den)
    return checked_mul(x.num, q), checked_mul(y.num, p), checked_mul(x.den, q)
end

for (op, on_numerators) in ((:+, :checked_add), (:-, :checked_sub), (:rem, :rem), (:mod, :mod))
    @eval function $op(x::Rational, y::Rational)
        isinf(x) && isinf(y) && return Rational($on_numerators(x.num, y.num), x.den)
        a, b, den = common_denominator(x, y)
        return Rational($on_numerators(a, b), den)
    end
end

function (*)(x::Rational, y::Rational)
    a, d = cancel(promote(x.num, y.den)...)
    c, b = cancel(promote(y.num, x.den)...)
    return unsafe_rational(checked_mul(a, c), checked_mul(b, d))
end

(/)(x::Rational, y::Rational) = x * inv(y)
(^)(x::Rational, n::Integer) = n < 0 ? power_by_squaring(inv(x), -n) : power_by_squaring(x, n)
(^)(x::Number, y::Rational) = x^(y.num / y.den)
(^)(x::T, y::Rational) where {T<:AbstractFloat} = x^T(y)
(^)(::Irrational{:ℯ}, y::Rational) = exp(y)

(==)(x::Rational, y::Rational) = (x.num == y.num) & (x.den == y.den)
(<)(x::Rational, y::Rational) = compare_fractions(x.num, x.den, y.num, y.den) < 0
(<=)(x::Rational, y::Rational) = compare_fractions(x.num, x.den, y.num, y.den) <= 0

# The sign of a/b - c/d, by their continued fractions, so that nothing overflows.
function compare_fractions(a::Integer, b::Integer, c::Integer, d::Integer)
    (iszero(b) || iszero(d)) && return cmp(iszero(b) ? sign(a) : 0, iszero(d) ? sign(c) : 0)
    p, r = fldmod(a, b)
    q, s = fldmod(c, d)
    p == q || return cmp(p, q)
    return iszero(r) || iszero(s) ? cmp(r, s) : compare_fractions(d, s, b, r)
end

# The sign of x - y, for a `y` that is not NaN.
function compare_to_float(x::Rational, y::AbstractFloat)
    nearest = Float64(x)
    isfinite(x) && !iszero(x) && abs(nearest - y) <= 4 * eps(nearest) || return (nearest > y) - (nearest < y)
    whole, power, sign = decompose(Float64(y))
    num = Int128(sign * whole) << max(power, 0)
    return compare_fractions(Int128(x.num), Int128(x.den), num, Int128(1) << max(-power, 0))
end

for op in (:(==), :<, :<=)
    @eval $op(x::Rational, y::AbstractFloat) = !isnan(y) && $op(compare_to_float(x, y), 0)
    @eval $op(x::AbstractFloat, y::Rational) = !isnan(x) && $op(0, compare_to_float(y, x))
    @eval $op(x::Rational, y::Integer) = $op(x, Rational(y))
    @eval $op(x::Integer, y::Rational) = $op(Rational(x), y)
end

function div(x::Rational, y::Rational, mode::RoundingMode)
    quotient = x / y
    return div(quotient.num, quotient.den, mode)
end

round(x::Rational, mode::RoundingMode) = isinf(x) ? x : oftype(x, div(x.num, x.den, mode))
round(::Type{T}, x::Rational, mode::RoundingMode) where {T<:Integer} = convert(T, div(x.num, x.den, mode))

gcd(x::Rational{T}, y::Rational{T}) where {T} = unsafe_rational(gcd(x.num, y.num), lcm(x.den, y.den))
lcm(x::Rational{T}, y::Rational{T}) where {T} = unsafe_rational(lcm(x.num, y.num), gcd(x.den, y.den))

function gcdx(x::Rational{T}, y::Rational{T}) where {T}
    a, b, _ = common_denominator(x, y)
    _, u, v = gcdx(a, b)
    return (gcd(x, y), u, v)
end

rationalize(x::Real; keywords...) = rationalize(Int, x; keywords...)
rationalize(x::Exact; keywords...) = Rational(x)
rationalize(::Type{T}, x::Exact; tol::Real=0) where {T<:Integer} = Rational{T}(x)
rationalize(::Type{T}, x::AbstractIrrational; tol::Real=0) where {T<:Integer} = rationalize(T, Float64(x); tol)
rationalize(::Type{T}, x::AbstractFloat; tol::Real=eps(x)) where {T<:Integer} = rationalize(T, x, tol)

# The simplest fraction within `tol` of `x`. Euclid's algorithm on floats is exact, and each remainder is the
# error of a convergent times its denominator.
function rationalize(::Type{T}, x::AbstractFloat, tol::Real) where {T<:Integer}
    tol < 0 && throw(ArgumentError(LazyString("negative tolerance ", tol)))
    isnan(x) && throw(InexactError(:Rational, Rational{T}, x))
    x < 0 && return -rationalize(T, -x, tol)
    isinf(x) && return typemax(Rational{T})
    p, q, error = one(T), zero(T), 1.0
    older_p, older_q, older_error = zero(T), one(T), Float64(x)
    while true
        term, remainder = div(older_error, error), rem(older_error, error)
        is_last = remainder <= tol * (term * q + older_q)
        if is_last && !iszero(q)
            term = min(term, ceil((older_error - tol * older_q) / (error + tol * q)))
        end
        next_p, next_q = next_convergent(term, p, older_p), next_convergent(term, q, older_q)
        (next_p === nothing || next_q === nothing) && return unsafe_rational(p, q)
        is_last && return unsafe_rational(next_p, next_q)
        older_p, older_q, older_error = p, q, error
        p, q, error = next_p, next_q, remainder
    end
end

# term * latest + older, or `nothing` if that overflows.
function next_convergent(term::Float64, latest::T, older::T) where {T<:Integer}
    term <= typemax(T) || return nothing
    product, overflowed = mul_with_overflow(T(term), latest)
    total, carried = add_with_overflow(product, older)
    return overflowed | carried ? nothing : total
end

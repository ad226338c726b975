# Taking floats apart, and stepping from one to the next.

# An integer that orders floats as `isless` does, NaN aside.
@inline function ordered_bits(x::IEEEFloat)
    bits = signed(float_bits(x))
    return Core.ifelse(signbit(bits), xor(bits, typemax(bits)), bits)
end

function nextfloat(x::T, steps::Integer) where {T<:IEEEFloat}
    isnan(x) && return x
    limit = exponent_mask(T) % Int128
    magnitude = float_bits(abs(x)) % Int128
    place = (signbit(x) ? -magnitude : magnitude) + clamp(steps, -2 * limit, 2 * limit) % Int128
    result = bitcast(T, min(abs(place), limit) % uinttype(T))
    return place < 0 || (place == 0 && signbit(x)) ? -result : result
end

nextfloat(x::AbstractFloat) = nextfloat(x, 1)
prevfloat(x::AbstractFloat) = nextfloat(x, -1)
prevfloat(x::AbstractFloat, steps::Integer) = -nextfloat(-x, steps)

@inline function nextfloat(x::T) where {T<:IEEEFloat}
    bits = float_bits(x)
    x < typemax(T) || return x
    return bitcast(T, iszero(x) ? one(bits) : signbit(x) ? bits - one(bits) : bits + one(bits))
end
prevfloat(x::IEEEFloat) = -nextfloat(-x)

function eps(x::T) where {T<:IEEEFloat}
    isfinite(x) || return not_a_number(T)
    return max(bitcast(T, float_bits(x) & exponent_mask(T)) * eps(T), nextfloat(zero(T)))
end

# The significand, in [1, 2), and the exponent of a finite float that is not zero.
@inline function split_float(x::T) where {T<:IEEEFloat}
    is_small = abs(x) < floatmin(T)
    bits = float_bits(is_small ? x * maxintfloat(T) : x)
    field = shr_int(bits & exponent_mask(T), significand_bits(T)) % Int
    power = field - exponent_bias(T) - (is_small ? significand_bits(T) + 1 : 0)
    return bitcast(T, (bits & ~exponent_mask(T)) | float_bits(one(T))), power
end

is_ordinary(x::AbstractFloat) = isfinite(x) & !iszero(x)

function exponent(x::IEEEFloat)
    is_ordinary(x) || throw(DomainError(x, iszero(x) ? "Cannot be ±0.0." : "Cannot be NaN or Inf."))
    return split_float(x)[2]
end

function exponent(x::BitInteger)
    iszero(x) && throw(DomainError(x, "cannot be zero"))
    return top_set_bit(uabs(x)) - 1
end

significand(x::IEEEFloat) = is_ordinary(x) ? split_float(x)[1] : x

function frexp(x::T) where {T<:IEEEFloat}
    is_ordinary(x) || return (x, 0)
    fraction, power = split_float(x)
    return (fraction / 2, power + 1)
end

function power_of_two(::Type{T}, n::Int) where {T}
    return bitcast(T, shl_int((n + exponent_bias(T)) % uinttype(T), significand_bits(T)))
end

function ldexp(x::T, n::Integer) where {T<:IEEEFloat}
    is_ordinary(x) || return x
    fraction, power = split_float(x)
    power += clamp(n, -5000, 5000) % Int
    lowest = 1 - exponent_bias(T)
    power > exponent_bias(T) && return copysign(typemax(T), x)
    power >= lowest && return fraction * power_of_two(T, power)
    # The first product is exact, so a subnormal result is rounded once.
    return fraction * floatmin(T) * power_of_two(T, max(power - lowest, lowest))
end
ldexp(x::Float16, n::Integer) = Float16(ldexp(Float32(x), n))

modf(x::Real) = isinf(x) ? (flipsign(zero(x), x), x) : (rem(x, one(x)), trunc(x))
modf(x::IEEEFloat) = (copysign(isinf(x) ? zero(x) : x - trunc(x), x), trunc(x))

# Integers with x == numerator * 2^power / denominator. The denominator is zero for NaN and the infinities.
decompose(x::Integer) = (x, 0, 1)
function decompose(x::T) where {T<:IEEEFloat}
    isnan(x) && return (0, 0, 0)
    isinf(x) && return (signbit(x) ? -1 : 1, 0, 0)
    field = shr_int(float_bits(x) & exponent_mask(T), significand_bits(T)) % Int
    whole = (float_bits(x) & significand_mask(T)) % Int | (Int(field != 0) << significand_bits(T))
    return (whole, max(field, 1) - exponent_bias(T) - significand_bits(T), signbit(x) ? -1 : 1)
end

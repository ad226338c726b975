# A number held as the sum of two floats, which lets a range of Float64 round each item once.

struct TwicePrecision{T}
    hi::T
    lo::T
end
TwicePrecision{T}(x::Real) where {T} = TwicePrecision{T}(T(x), zero(T))
TwicePrecision(x::T) where {T<:AbstractFloat} = TwicePrecision{T}(x)

const Twice = TwicePrecision{Float64}

# The exact sum and product of two floats.
@inline function exact_sum(a::Float64, b::Float64)
    total = a + b
    part = total - a
    return Twice(total, isfinite(total) ? (a - (total - part)) + (b - part) : 0.0)
end

@inline function exact_product(a::Float64, b::Float64)
    product = a * b
    return Twice(product, isfinite(product) ? fma(a, b, -product) : 0.0)
end

twice(x::Twice) = x
twice(x::Real) = Twice(Float64(x), 0.0)
twice(n::Union{Int64,Int128}) = (hi = Float64(n); Twice(hi, Float64(n - unsafe_trunc(Int128, hi))))

(::Type{T})(x::TwicePrecision) where {T<:Number} = T(x.hi + x.lo)
convert(::Type{T}, x::TwicePrecision) where {T<:Number} = T(x)
convert(::Type{Twice}, x::Real) = twice(x)
zero(::Type{TwicePrecision{T}}) where {T} = TwicePrecision(zero(T), zero(T))
zero(x::TwicePrecision) = zero(typeof(x))
(==)(x::TwicePrecision, y::TwicePrecision) = (x.hi == y.hi) & (x.lo == y.lo)

(-)(x::TwicePrecision) = TwicePrecision(-x.hi, -x.lo)
(-)(x::Twice, y::Union{Twice,Real}) = x + -twice(y)
(+)(x::Real, y::Twice) = y + x
(*)(x::Real, y::Twice) = y * x

function (+)(x::Twice, other::Union{Twice,Real})
    y = twice(other)
    total = exact_sum(x.hi, y.hi)
    return exact_sum(total.hi, total.lo + (x.lo + y.lo))
end

function (*)(x::Twice, other::Union{Twice,Real})
    y = twice(other)
    product = exact_product(x.hi, y.hi)
    is_ordinary(product.hi) || return product
    return exact_sum(product.hi, product.lo + (x.hi * y.lo + x.lo * y.hi))
end

function (/)(x::Twice, other::Union{Twice,Real})
    y = twice(other)
    quotient = x.hi / y.hi
    is_ordinary(quotient) || return twice(quotient)
    return exact_sum(quotient, (fma(-quotient, y.hi, x.hi) + x.lo - quotient * y.lo) / y.hi)
end

# The same value, with so few bits in `hi` that multiplying it by at most `steps` is exact.
function shortened(x::Twice, steps::Integer)
    hi = bitcast(Float64, float_bits(x.hi) & (typemax(UInt64) << min(27, top_set_bit(Int(steps)) + 1)))
    return isfinite(x.hi) ? Twice(hi, (x.hi - hi) + x.lo) : x
end

# ref + steps * step. It is rounded once if `step` has been shortened.
@inline function stepped(ref::Twice, step::Twice, steps::Integer)
    count = Float64(steps)
    shift = count * step.hi
    total = ref.hi + shift
    part = total - ref.hi
    lost = (ref.hi - (total - part)) + (shift - part)
    result = total + (lost + (count * step.lo + ref.lo))
    return Core.ifelse(isnan(result), total, result)
end
stepped(ref, step, steps::Integer) = ref + steps * step

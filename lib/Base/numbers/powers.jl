# Raising to a power.

function power_by_squaring(base, n::Integer, times=*)
    x = base isa Number ? convert(typeof(times(one(base), one(base))), base) : base
    n < 0 && return negative_power(x, n)
    n == 0 && return one(x)
    n == 1 && return copy(x)
    while iseven(n)
        x = times(x, x)
        n >>= 1
    end
    result = x
    while (n >>= 1) > 0
        x = times(x, x)
        isodd(n) && (result = times(result, x))
    end
    return result
end

function negative_power(x, n::Integer)
    isone(x) && return copy(x)
    isone(-x) && return iseven(n) ? one(x) : copy(x)
    throw(DomainError(n, LazyString("Cannot raise an integer x to a negative power ", n, ".\nConvert input to float.")))
end

(^)(x::Number, n::Integer) = power_by_squaring(x, n)
(^)(x::Bool, n::Integer) = n < 0 && !x ? negative_power(0, n) != 0 : x | iszero(n)
(^)(::Missing, ::Integer) = missing

@inline function (^)(x::T, y::T) where {T<:NativeFloat}
    result = math(:pow, x, y)
    Core.target() === :host && isnan(result) && !isnan(x + y) &&
        throw(DomainError(x, "Exponentiation yielding a complex result requires a complex argument.\n" *
                             "Replace x^y with (x+0im)^y, Complex(x)^y, or similar."))
    return result
end
(^)(x::Float16, y::Float16) = Float16(Float32(x)^Float32(y))

@inline function (^)(x::Float64, n::Integer)
    n == 2 && return x * x
    n == 3 && return x * x * x
    if -64 <= n <= 64
        Core.target() === :host || return small_power(x, n % Int32)
        result = compensated_power(x, n % Int)
        0x1p-900 < abs(result) < 0x1p900 && return result
    end
    return signed_power(x, n)
end

# The sign comes from `n` itself, since a large one rounds to an even float.
@inline function signed_power(x::T, n::Integer) where {T<:NativeFloat}
    magnitude = math(:pow, abs(x), T(n))
    return Core.ifelse(isodd(n), copysign(magnitude, x), magnitude)
end

# Repeated squaring that carries each product's rounding error along. It holds away from overflow and underflow.
@inline function compensated_power(x::Float64, n::Int)
    result, error, x_error, remaining = 1.0, 0.0, 0.0, abs(n)
    while remaining != 0
        if isodd(remaining)
            product = result * x
            result, error = product, fma(result, x, -product) + (result * x_error + error * x)
        end
        square = x * x
        x, x_error = square, fma(x, x, -square) + 2 * x * x_error
        remaining = shr_int(remaining, 1)
    end
    n >= 0 && return result + error
    reciprocal = inv(result)
    return fma(reciprocal, fma(-reciprocal, result, 1.0) - reciprocal * error, reciprocal)
end

@inline function (^)(x::Float32, n::Integer)
    n == 2 && return x * x
    n == 3 && return x * x * x
    Core.target() === :cuda || return Float32(Float64(x)^n)
    return -16 <= n <= 16 ? small_power(x, n % Int32) : signed_power(x, n)
end
(^)(x::Float16, n::Integer) = Float16(Float32(x)^n)

# Repeated squaring with no loop, for kernels: a constant `n`, at most 64 in size, leaves only the products it needs.
@inline function small_power(x::NativeFloat, n::Int32)
    return square_and_multiply(one(x), n < 0 ? inv(x) : x, abs(n), Val(7))
end

square_and_multiply(result, x, n::Int32, ::Val{0}) = result
@inline function square_and_multiply(result, x, n::Int32, ::Val{bits}) where {bits}
    return square_and_multiply(Core.ifelse(isodd(n), result * x, result), x * x, shr_int(n, 1), Val(bits - 1))
end

# `x^2`, with a literal exponent, lowers to literal_pow(^, x, Val(2)).
@inline function literal_pow(f, x, ::Val{n}) where {n}
    f === (^) && n < 0 || return f(x, n)
    x isa Union{BitInteger,IEEEFloat} && return float(x)^n
    return inv(x)^(-n)
end

const PlainNumber = Union{BitInteger,NativeFloat}
literal_pow(::typeof(^), x::PlainNumber, ::Val{0}) = one(x)
literal_pow(::typeof(^), x::PlainNumber, ::Val{1}) = x
literal_pow(::typeof(^), x::PlainNumber, ::Val{2}) = x * x
literal_pow(::typeof(^), x::PlainNumber, ::Val{3}) = x * x * x
literal_pow(::typeof(^), x::PlainNumber, ::Val{-1}) = inv(x)
literal_pow(::typeof(^), x::PlainNumber, ::Val{-2}) = (y = inv(x); y * y)

# Integer arithmetic that reports overflow instead of wrapping.

function add_with_overflow(x::T, y::T) where {T<:BitInteger}
    total = x + y
    return (total, T <: Signed ? signbit(xor(total, x) & xor(total, y)) : total < x)
end

function sub_with_overflow(x::T, y::T) where {T<:BitInteger}
    difference = x - y
    return (difference, T <: Signed ? signbit(xor(x, y) & xor(x, difference)) : x < y)
end

function mul_with_overflow(x::T, y::T) where {T<:BitInteger64}
    product = widemul(x, y)
    return (product % T, product != product % T)
end

function mul_with_overflow(x::T, y::T) where {T<:Union{Int128,UInt128}}
    product = x * y
    return (product, !iszero(y) && (y == -1 ? x == typemin(T) : div(product, y) != x))
end

for (checked, reporting, op) in ((:checked_add, :add_with_overflow, :+), (:checked_sub, :sub_with_overflow, :-),
                                 (:checked_mul, :mul_with_overflow, :*))
    text = Core.symbol_to_string(Symbol(" ", op, " "))
    @eval begin
        $reporting(x::Bool, y::Bool) = ($op(x, y), false)
        $checked(x::Integer, y::Integer) = typeof(x) === typeof(y) ? $op(x, y) : $checked(promote(x, y)...)
        @inline function $checked(x::T, y::T) where {T<:BitInteger}
            result, overflowed = $reporting(x, y)
            overflowed && throw(OverflowError(LazyString(x, $text, y, " overflowed for type ", T)))
            return result
        end
    end
end

checked_add(x::Integer) = +x
checked_mul(x::Integer) = x
checked_add(x, y, z, others...) = afoldl(checked_add, x, y, z, others...)
checked_mul(x, y, z, others...) = afoldl(checked_mul, x, y, z, others...)
checked_neg(x::Integer) = checked_sub(zero(x), x)

function checked_abs(x::Integer)
    magnitude = abs(x)
    signbit(magnitude) && throw(OverflowError(LazyString("checked arithmetic: cannot compute |x| for x = ", x)))
    return magnitude
end

checked_pow(x::Integer, n::Integer) = power_by_squaring(x, n, checked_mul)

# Division checks already.
for f in (:div, :rem, :mod, :fld, :cld)
    @eval $(Symbol(:checked_, f))(x::Integer, y::Integer) = $f(x, y)
end

# Comparisons between different number types. They are exact, even where promotion would round or wrap.

for (op, integer, float) in ((:(==), :eq_int, :eq_float), (:<, :lt_int, :lt_float), (:<=, :le_int, :le_float))
    @eval begin
        $op(x::Int, y::NarrowInteger) = $integer(x, cast_number(Int, y))
        $op(x::NarrowInteger, y::Int) = $integer(cast_number(Int, x), y)
        $op(x::Float64, y::Float32) = $float(x, cast_number(Float64, y))
        $op(x::Float32, y::Float64) = $float(cast_number(Float64, x), y)

        # With equal signs, wrapping to the common type keeps the order.
        @inline function $op(x::BitInteger, y::BitInteger)
            T = promote_type(typeof(x), typeof(y))
            wrapped = $integer(cast_number(T, x), cast_number(T, y))
            T <: Signed && return wrapped
            return Core.ifelse(signbit(x) == signbit(y), wrapped, $op(signbit(y), signbit(x)))
        end

        # Rounding the integer decides, unless it then equals the float; in that case the float is a whole number.
        @inline function $op(x::F, y::I) where {F<:NativeFloat,I<:BitInteger}
            rounded = cast_number(F, y)
            is_exact(F, y) && return $float(x, rounded)
            return eq_float(x, rounded) ? $op(order_of_tie(x, y), 0) : $float(x, rounded)
        end

        @inline function $op(x::I, y::F) where {F<:NativeFloat,I<:BitInteger}
            rounded = cast_number(F, x)
            is_exact(F, x) && return $float(rounded, y)
            return eq_float(rounded, y) ? $op(0, order_of_tie(y, x)) : $float(rounded, y)
        end

        $op(x::Float16, y::BitInteger) = $op(Float32(x), y)
        $op(x::BitInteger, y::Float16) = $op(x, Float32(y))
    end
end

# Whether F surely holds `n` exactly. This folds for a constant and for a narrow type.
@inline function is_exact(::Type{F}, n::I) where {F,I}
    bit_width(I) <= significand_bits(F) && return true
    limit = cast_number(I, shl_int(1, significand_bits(F)))
    return lt_int(n, limit) & (I <: Unsigned || lt_int(-limit, n))
end

# The sign of x - n, where n rounds to x.
order_of_tie(x::NativeFloat, n::I) where {I} = is_in_range(I, x) ? cmp(cast_number(I, x), n) : 1

isless(x::T, y::T) where {T<:BitInteger} = lt_int(x, y)
cmp(x::Integer, y::Integer) = cast_number(Int, y < x) - cast_number(Int, x < y)

# The total order of floats: -0.0 is below 0.0, and NaN is above everything.
isless(x::T, y::T) where {T<:IEEEFloat} = !isnan(x) & (isnan(y) | (ordered_bits(x) < ordered_bits(y)))
isequal(x::T, y::T) where {T<:IEEEFloat} = (isnan(x) & isnan(y)) | (float_bits(x) == float_bits(y))

for (X, Y) in ((AbstractFloat, AbstractFloat), (AbstractFloat, Real), (Real, AbstractFloat))
    @eval isless(x::$X, y::$Y) = (x < y) | (!isnan(x) & (isnan(y) | (signbit(x) & !signbit(y))))
    @eval isequal(x::$X, y::$Y) = (isnan(x) & isnan(y)) | ((x == y) & (signbit(x) == signbit(y)))
end

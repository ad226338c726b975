# Arithmetic and comparison within one fixed-width integer type. The numbers area has the rest.

(+)(x::T, y::T) where {T<:BitInteger} = add_int(x, y)
(-)(x::T, y::T) where {T<:BitInteger} = sub_int(x, y)
(*)(x::T, y::T) where {T<:BitInteger} = mul_int(x, y)
(-)(x::T) where {T<:BitInteger} = sub_int(cast_number(T, 0), x)

(&)(x::T, y::T) where {T<:BitInteger} = and_int(x, y)
(|)(x::T, y::T) where {T<:BitInteger} = or_int(x, y)
xor(x::T, y::T) where {T<:BitInteger} = xor_int(x, y)
(~)(x::BitInteger) = not_int(x)

(==)(x::T, y::T) where {T<:BitInteger} = eq_int(x, y)
(!=)(x::T, y::T) where {T<:BitInteger} = not_int(eq_int(x, y))
(<)(x::T, y::T) where {T<:BitInteger} = lt_int(x, y)
(<=)(x::T, y::T) where {T<:BitInteger} = le_int(x, y)
(>)(x::T, y::T) where {T<:BitInteger} = lt_int(y, x)
(>=)(x::T, y::T) where {T<:BitInteger} = le_int(y, x)
min(x::T, y::T) where {T<:BitInteger} = Core.ifelse(lt_int(y, x), y, x)
max(x::T, y::T) where {T<:BitInteger} = Core.ifelse(lt_int(y, x), x, y)

(&)(x::Bool, y::Bool) = and_int(x, y)
(|)(x::Bool, y::Bool) = or_int(x, y)
xor(x::Bool, y::Bool) = xor_int(x, y)
(~)(x::Bool) = not_int(x)

# Whether 1 <= i <= n, in one comparison. `n` is not negative.
is_within(i::Int, n::Int) = lt_int(cast_number(UInt, sub_int(i, 1)), cast_number(UInt, n))

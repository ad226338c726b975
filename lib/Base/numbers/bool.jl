# Bool as a number. `false` is a strong zero: it wins over NaN and Inf in a product.

promote_rule(::Type{Bool}, ::Type{T}) where {T<:Number} = T

typemin(::Type{Bool}) = false
typemax(::Type{Bool}) = true
zero(::Type{Bool}) = false
one(::Type{Bool}) = true
signed(::Type{Bool}) = Int
unsigned(::Type{Bool}) = UInt
widen(::Type{Bool}) = Int
widemul(x::Bool, y::Number) = x * y
widemul(x::Number, y::Bool) = x * y
widemul(x::Bool, y::Bool) = x * y

(==)(x::Bool, y::Bool) = eq_int(x, y)
(<)(x::Bool, y::Bool) = and_int(y, not_int(x))
(<=)(x::Bool, y::Bool) = or_int(y, not_int(x))

signbit(::Bool) = false
sign(x::Bool) = x
abs(x::Bool) = x
abs2(x::Bool) = x
iszero(x::Bool) = !x
isone(x::Bool) = x
isodd(x::Bool) = x
iseven(x::Bool) = !x

(+)(x::Bool) = cast_number(Int, x)
(-)(x::Bool) = -cast_number(Int, x)
(+)(x::Bool, y::Bool) = add_int(cast_number(Int, x), cast_number(Int, y))
(-)(x::Bool, y::Bool) = sub_int(cast_number(Int, x), cast_number(Int, y))
(*)(x::Bool, y::Bool) = and_int(x, y)

for (op, primitive) in ((:+, :add_int), (:-, :sub_int), (:*, :mul_int))
    @eval $op(x::T, y::Bool) where {T<:BitInteger} = $primitive(x, cast_number(T, y))
    @eval $op(x::Bool, y::T) where {T<:BitInteger} = $primitive(cast_number(T, x), y)
end

(+)(x::Bool, y::AbstractFloat) = Core.ifelse(x, oneunit(y) + y, y)
(+)(x::AbstractFloat, y::Bool) = y + x
(*)(x::Bool, y::AbstractFloat) = Core.ifelse(x, y, copysign(zero(y), y))
(*)(x::AbstractFloat, y::Bool) = y * x

div(x::Bool, y::Bool) = y ? x : throw(DivideError())
rem(x::Bool, y::Bool) = y ? false : throw(DivideError())
mod(x::Bool, y::Bool) = rem(x, y)

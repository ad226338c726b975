# The fixed-width integers: their limits, their promotion, and arithmetic between different widths.

const INTEGER_WIDTHS = ((Int8, UInt8, 8), (Int16, UInt16, 16), (Int32, UInt32, 32), (Int64, UInt64, 64),
                        (Int128, UInt128, 128))

for (S, U, width) in INTEGER_WIDTHS
    lowest = shl_int(cast_number(S, 1), width - 1)
    @eval begin
        bit_width(::Type{$S}) = $width
        bit_width(::Type{$U}) = $width
        typemin(::Type{$S}) = $lowest
        typemax(::Type{$S}) = $(not_int(lowest))
        typemin(::Type{$U}) = $(cast_number(U, 0))
        typemax(::Type{$U}) = $(cast_number(U, -1))
        signed(::Type{$U}) = $S
        unsigned(::Type{$S}) = $U
        signed(x::$U) = cast_number($S, x)
        unsigned(x::$S) = cast_number($U, x)
    end
end

# The wider type wins, and of two with one width the unsigned one.
let narrower = Union{}
    for (S, U, _) in INTEGER_WIDTHS, T in (S, U)
        narrower === Union{} || @eval promote_rule(::Type{$T}, ::Type{<:$narrower}) = $T
        narrower = Union{narrower,T}
    end
end

for i in 1:4, k in 1:2
    @eval widen(::Type{$(INTEGER_WIDTHS[i][k])}) = $(INTEGER_WIDTHS[i+1][k])
end
widen(::Type{<:Union{Int128,UInt128}}) = error("a 128-bit integer widens to BigInt, which Kiln does not have")
widemul(x::Signed, y::Unsigned) = widen(x) * signed(widen(y))
widemul(x::Unsigned, y::Signed) = widemul(y, x)

signed(::Type{T}) where {T<:Signed} = T
unsigned(::Type{T}) where {T<:Unsigned} = T
signed(x) = convert(Signed, x)
unsigned(x) = convert(Unsigned, x)

zero(::Type{T}) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, 0)
zero(::T) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, 0)
one(::Type{T}) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, 1)
one(::T) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, 1)
oneunit(::Type{T}) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, 1)
oneunit(::T) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, 1)

# Conversion that wraps.
rem(x::Union{BitInteger,Bool}, ::Type{T}) where {T<:BitInteger} = cast_number(T, x)
rem(x::Integer, ::Type{Bool}) = isodd(x)
rem(x::Integer, ::Type{T}) where {T<:Integer} = convert(T, x)
mod(x::Integer, ::Type{T}) where {T<:Integer} = rem(x, T)

# Operands of different types wrap to the common one. Int with a narrower type is so common that it has its own methods.
for (op, primitive) in ((:+, :add_int), (:-, :sub_int), (:*, :mul_int), (:&, :and_int), (:|, :or_int), (:xor, :xor_int))
    @eval begin
        $op(x::Int, y::NarrowInteger) = $primitive(x, cast_number(Int, y))
        $op(x::NarrowInteger, y::Int) = $primitive(cast_number(Int, x), y)
        function $op(x::BitInteger, y::BitInteger)
            T = promote_type(typeof(x), typeof(y))
            return $primitive(cast_number(T, x), cast_number(T, y))
        end
    end
end

for op in (:min, :max)
    @eval $op(x::Int, y::NarrowInteger) = $op(x, cast_number(Int, y))
    @eval $op(x::NarrowInteger, y::Int) = $op(cast_number(Int, x), y)
end

(/)(x::BitInteger, y::BitInteger) = div_float(cast_number(Float64, x), cast_number(Float64, y))
inv(x::Integer) = float(one(x)) / float(x)

iszero(x::T) where {T<:BitInteger} = eq_int(x, cast_number(T, 0))
isodd(x::BitInteger) = cast_number(Bool, x)
iseven(x::BitInteger) = not_int(cast_number(Bool, x))

signbit(x::T) where {T<:BitInteger} = lt_int(x, cast_number(T, 0))
signbit(::Unsigned) = false
signbit(::T) where {T<:BitUnsigned} = false
abs(x::Unsigned) = x
abs(x::BitSigned) = Core.ifelse(signbit(x), -x, x)
sign(x::T) where {T<:BitInteger} = sub_int(cast_number(T, x > zero(T)), cast_number(T, signbit(x)))

# The magnitude as an unsigned number, which is right for typemin too.
uabs(x::Integer) = abs(x)
uabs(x::BitSigned) = unsigned(abs(x))

hastypemax(::Type{T}) where {T} = T <: Union{BitInteger,Bool}

macro int128_str(text::String)
    return parse(Int128, text)
end

macro uint128_str(text::String)
    return parse(UInt128, text)
end

big(x) = error("Kiln has no BigInt or BigFloat; its widest numbers are Int128 and Float64")

macro big_str(text::String)
    return :(big($text))
end

# Conversions between the fixed-width types. One that would change an integer's value throws InexactError.

@inline function (::Type{T})(x::S) where {T<:BitInteger,S<:BitInteger}
    y = cast_number(T, x)
    # The value is the same if it converts back and has kept its sign.
    is_same = eq_int(cast_number(S, y), x) & eq_int(signbit(x), signbit(y))
    is_same || throw(InexactError(bit_width(T) == bit_width(S) ? :convert : :trunc, T, x))
    return y
end
(::Type{T})(x::T) where {T<:BitInteger} = x
(::Type{T})(x::Bool) where {T<:Union{BitInteger,NativeFloat}} = cast_number(T, x)
Int64(x::NarrowInteger) = cast_number(Int64, x)

@inline function Int32(x::Int64)
    y = cast_number(Int32, x)
    eq_int(cast_number(Int64, y), x) || throw(InexactError(:trunc, Int32, x))
    return y
end

Bool(x::Bool) = x
Bool(x::Real) = x == 0 ? false : x == 1 ? true : throw(InexactError(:Bool, Bool, x))

(::Type{T})(x::BitInteger) where {T<:NativeFloat} = cast_number(T, x)
Float64(x::NativeFloat) = cast_number(Float64, x)
Float32(x::NativeFloat) = cast_number(Float32, x)
Float64(x::Float64) = x
Float32(x::Float32) = x
Float16(x::Union{BitInteger,Bool}) = Float16(cast_number(Float32, x))

convert(::Type{T}, x::Union{BitInteger,NativeFloat}) where {T<:NativeFloat} = cast_number(T, x)
convert(::Type{T}, x::T) where {T<:NativeFloat} = x
float(x::Union{BitInteger,Bool}) = cast_number(Float64, x)

unsafe_trunc(::Type{T}, x::NativeFloat) where {T<:BitInteger} = cast_number(T, x)
unsafe_trunc(::Type{T}, x::NativeFloat) where {T<:Union{Int8,Int16,UInt8,UInt16}} = cast_number(Int32, x) % T
unsafe_trunc(::Type{T}, x::Float16) where {T<:BitInteger} = unsafe_trunc(T, Float32(x))
unsafe_trunc(::Type{T}, x::Integer) where {T<:Integer} = x % T

# Whether the whole number `x` is in the range of T. Both bounds are zero or powers of two, and so are exact.
@inline function is_in_range(::Type{T}, x::F) where {T<:BitInteger,F<:NativeFloat}
    half_of_limit = cast_number(F, shr_int(typemax(T), 1) + one(T))
    return le_float(cast_number(F, typemin(T)), x) & lt_float(x, add_float(half_of_limit, half_of_limit))
end

@inline function whole_to_integer(::Type{T}, x::NativeFloat) where {T<:BitInteger}
    is_in_range(T, x) || throw(InexactError(type_symbol(T), T, x))
    return cast_number(T, x)
end

@inline function (::Type{T})(x::NativeFloat) where {T<:BitInteger}
    is_in_range(T, x) & eq_float(math(:trunc, x), x) || throw(InexactError(type_symbol(T), T, x))
    return cast_number(T, x)
end
(::Type{T})(x::Float16) where {T<:BitInteger} = T(Float32(x))

for (S, U, width) in INTEGER_WIDTHS
    @eval type_symbol(::Type{$S}) = $(QuoteNode(Symbol(:Int, width)))
    @eval type_symbol(::Type{$U}) = $(QuoteNode(Symbol(:UInt, width)))
end

# An abstract type converts to its most natural member.
Signed(x::T) where {T<:BitUnsigned} = signed(T)(x)
Unsigned(x::T) where {T<:BitSigned} = unsigned(T)(x)
Signed(x::Union{IEEEFloat,Bool}) = Int(x)
Unsigned(x::Union{IEEEFloat,Bool}) = UInt(x)
Integer(x::IEEEFloat) = Int(x)
AbstractFloat(x::Union{BitInteger,Bool}) = cast_number(Float64, x)

# Shifts, and the functions that count and reorder bits.

count_ones(x::BitInteger) = popcount_int(x)
leading_zeros(x::BitInteger) = clz_int(x)
trailing_zeros(x::BitInteger) = ctz_int(x)
count_zeros(x::Integer) = count_ones(~x)
leading_ones(x::Integer) = leading_zeros(~x)
trailing_ones(x::Integer) = trailing_zeros(~x)
top_set_bit(x::T) where {T<:BitInteger} = bit_width(T) - clz_int(x)

# The primitives take the count modulo the width, where Julia shifts every bit out.
shift_left(x::T, n::UInt) where {T} = Core.ifelse(fits_width(T, n), shl_int(x, n), cast_number(T, 0))
shift_right(x::T, n::UInt) where {T<:BitUnsigned} = Core.ifelse(fits_width(T, n), shr_int(x, n), cast_number(T, 0))

function shift_right(x::T, n::UInt) where {T<:BitSigned}
    return shr_int(x, Core.ifelse(fits_width(T, n), n, not_int(cast_number(UInt, 0))))
end

fits_width(::Type{T}, n::UInt) where {T} = lt_int(n, cast_number(UInt, bit_width(T)))

# A negative count shifts the other way.
@inline function (<<)(x::BitInteger, n::Int)
    return Core.ifelse(le_int(0, n), shift_left(x, cast_number(UInt, n)), shift_right(x, cast_number(UInt, -n)))
end

@inline function (>>)(x::BitInteger, n::Int)
    return Core.ifelse(le_int(0, n), shift_right(x, cast_number(UInt, n)), shift_left(x, cast_number(UInt, -n)))
end

(>>>)(x::BitUnsigned, n::Int) = x >> n
(>>>)(x::T, n::Int) where {T<:BitSigned} = cast_number(T, unsigned(x) >> n)

shift_count(n::Union{NarrowInteger,Bool}) = cast_number(Int, n)
shift_count(n::Integer) = n > 1024 ? 1024 : n < -1024 ? -1024 : Int(n)

for op in (:<<, :>>, :>>>)
    @eval $op(x::Integer, n::Integer) = n isa Int ? throw(MethodError($op, (x, n))) : $op(x, shift_count(n))
    @eval $op(x::Bool, n::Int) = $op(cast_number(Int, x), n)
end

@inline function bitrotate(x::T, k::Integer) where {T<:BitInteger}
    bits, n = unsigned(x), k % Int
    return cast_number(T, or_int(shl_int(bits, n), shr_int(bits, -n)))
end

bswap(x::Union{Int8,UInt8,Bool}) = x
bswap(x::Union{Int16,UInt16}) = bitrotate(x, 8)
bswap(x::Union{Int32,UInt32}) = swap_halves(x, UInt16)
bswap(x::Union{Int64,UInt64}) = swap_halves(x, UInt32)
bswap(x::Union{Int128,UInt128}) = swap_halves(x, UInt64)
bswap(x::T) where {T<:IEEEFloat} = bitcast(T, bswap(float_bits(x)))

@inline function swap_halves(x::T, ::Type{Half}) where {T,Half}
    low, high = x % Half, shr_int(x, bit_width(Half)) % Half
    return shl_int(bswap(low) % T, bit_width(Half)) | (bswap(high) % T)
end

function bitreverse(x::T) where {T<:BitInteger}
    bits = unsigned(x)
    ones = typemax(bits)
    swap(v, n, mask) = shl_int(v & mask, n) | (shr_int(v, n) & mask)
    bits = swap(swap(swap(bits, 1, div(ones, 0x03)), 2, div(ones, 0x05)), 4, div(ones, 0x11))
    return bswap(bits) % T
end

# Float16, which the primitives do not know. It computes in Float32 and rounds after each operation.

@inline function Float32(x::Float16)
    Core.target() === :cuda && return Core.device_asm("cvt.f32.f16 %0, %1;", "=f,h", Float32, float_bits(x))
    bits = float_bits(x) % UInt32
    magnitude = shl_int(bits & 0x00007fff, 13)
    normal = magnitude + 0x38000000 # the difference between the two biases
    subnormal = float_bits(bitcast(Float32, normal + 0x00800000) - 6.1035156f-5)
    result = Core.ifelse(magnitude < 0x00800000, subnormal, normal)
    result = Core.ifelse(magnitude >= 0x0f800000, magnitude | 0x7f800000, result)
    return bitcast(Float32, result | shl_int(bits & 0x00008000, 16))
end

Float64(x::Float16) = cast_number(Float64, Float32(x))

@inline function Float16(x::Float32)
    Core.target() === :cuda && return bitcast(Float16, Core.device_asm("cvt.rn.f16.f32 %0, %1;", "=h,f", UInt16, x))
    return round_to_half(x)
end
Float16(x::Float64) = round_to_half(x)

# Adding a power of two whose last place is that of the result makes the hardware do the rounding.
@inline function round_to_half(x::T) where {T<:NativeFloat}
    fraction, bias = significand_bits(T), exponent_bias(T)
    magnitude = Core.ifelse(abs(x) < 65536, abs(x), cast_number(T, 65536))
    field = max(shr_int(float_bits(magnitude), fraction) % Int32, (bias - 14) % Int32)
    shifter = bitcast(T, shl_int((field + (fraction - 10) % Int32) % uinttype(T), fraction))
    units = (float_bits(magnitude + shifter) - float_bits(shifter)) % UInt16
    bits = shl_int((field - (bias - 14) % Int32) % UInt16, 10) + units
    return bitcast(Float16, Core.ifelse(isnan(x), 0x7e00, bits) | Core.ifelse(signbit(x), 0x8000, 0x0000))
end

for op in (:+, :-, :*, :/, :rem)
    @eval $op(x::Float16, y::Float16) = Float16($op(Float32(x), Float32(y)))
end

for op in (:(==), :<, :<=)
    @eval $op(x::Float16, y::Float16) = $op(Float32(x), Float32(y))
end

(-)(x::Float16) = bitcast(Float16, xor(float_bits(x), 0x8000))
abs(x::Float16) = bitcast(Float16, float_bits(x) & 0x7fff)
isnan(x::Float16) = float_bits(x) & 0x7fff > 0x7c00
zero(::Type{Float16}) = bitcast(Float16, 0x0000)
one(::Type{Float16}) = bitcast(Float16, 0x3c00)
fma(x::Float16, y::Float16, z::Float16) = Float16(fma(Float64(x), Float64(y), Float64(z)))
muladd(x::Float16, y::Float16, z::Float16) = Float16(fma(Float32(x), Float32(y), Float32(z)))

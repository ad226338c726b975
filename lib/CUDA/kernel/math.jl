# CUDA's own mathematical functions. Those that a GPU has an instruction or a tuned routine for use it.

using Base: NativeFloat

@inline rsqrt(x::NativeFloat) = targets_gpu() ? Core.math(:rsqrt, x) : inv(Core.math(:sqrt, x))
@inline rsqrt(x::Float16) = Float16(rsqrt(Float32(x)))
@inline rsqrt(x::Real) = rsqrt(float(x))
@inline rcbrt(x::NativeFloat) = targets_gpu() ? Core.math(:rcbrt, x) : inv(cbrt(x))
@inline saturate(x::T) where {T<:AbstractFloat} = x > 0 ? min(x, one(T)) : zero(T)
@inline powi(x::NativeFloat, n::Integer) = x^n
@inline scalbn(x::NativeFloat, n::Integer) = ldexp(x, n)
@inline nextafter(x::T, toward::T) where {T<:NativeFloat} = Core.math(:nextafter, x, toward)
@inline logb(x::T) where {T<:NativeFloat} = iszero(x) ? T(-Inf) : isfinite(x) ? T(exponent(x)) : abs(x)
@inline ilogb(x::NativeFloat) = isinf(x) ? typemax(Int32) : iszero(x) || isnan(x) ? typemin(Int32) : exponent(x) % Int32

@inline normcdf(x::T) where {T<:NativeFloat} = targets_gpu() ? Core.math(:normcdf, x) : Core.math(:erfc, -x * T(sqrt(0.5))) / 2
@inline normcdfinv(p::T) where {T<:NativeFloat} =
    targets_gpu() ? Core.math(:normcdfinv, p) : 0 <= p <= 1 ? -T(sqrt(2.0)) * SpecialFunctions.erfcinv(2p) : T(NaN)

@inline clz(x::Word) = leading_zeros(x) % Int32
@inline popc(x::Word) = count_ones(x) % Int32
@inline ffs(x::Word) = x == 0 ? Int32(0) : (trailing_zeros(x) + 1) % Int32
@inline brev(x::Word) = bitreverse(x)
@inline mulhi(x::T, y::T) where {T<:Word} = (widemul(x, y) >> (8 * sizeof(T))) % T
@inline mul24(x::T, y::T) where {T<:Union{Int32,UInt32}} = (x << 8 >> 8) * (y << 8 >> 8)
@inline sad(x::T, y::T, z::Union{Int32,UInt32}) where {T<:Union{Int32,UInt32}} = (max(x, y) - min(x, y)) + z % T
@inline hadd(x::T, y::T) where {T<:Word} = (x & y) + (xor(x, y) >> 1)
@inline rhadd(x::T, y::T) where {T<:Word} = (x | y) - (xor(x, y) >> 1)

"The four bytes that the low three bits of each nibble of `selector` pick from the eight of `x` and `y`."
@inline function byte_perm(x::T, y::T, selector::Integer) where {T<:Union{Int32,UInt32}}
    bytes = UInt64(y % UInt32) << 32 | x % UInt32
    picked(k) = (bytes >> (8 * (((selector % UInt32) >> 4k) & 7))) % UInt32 & 0xff
    return picked(0) | picked(1) << 8 | picked(2) << 16 | picked(3) << 24
end

"`c` plus the dot product of the bytes of `a` and `b`, which are signed if their types are."
@inline function dp4a(a::Union{Int32,UInt32}, b::Union{Int32,UInt32}, c::T) where {T<:Union{Int32,UInt32}}
    product(k) = ((a << (24 - 8k)) >> 24) % T * (((b << (24 - 8k)) >> 24) % T)
    return c + product(0) + product(1) + product(2) + product(3)
end

# A promise to the compiler, which is free not to use it.
@inline assume(::Bool) = nothing

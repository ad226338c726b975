# Complex numbers and their arithmetic.

struct Complex{T<:Real} <: Number
    re::T
    im::T
end
Complex(re::Real, im::Real) = Complex(promote(re, im)...)
Complex(re::Real) = Complex(re, zero(re))
Complex{T}(re::Real) where {T<:Real} = Complex{T}(re, zero(T))
Complex{T}(z::Complex) where {T<:Real} = Complex{T}(z.re, z.im)
Complex{T}(z::Complex{T}) where {T<:Real} = z

const im = Complex(false, true)
const ComplexF16 = Complex{Float16}
const ComplexF32 = Complex{Float32}
const ComplexF64 = Complex{Float64}

(::Type{T})(z::Complex) where {T<:Real} = isreal(z) ? T(z.re)::T : throw(InexactError(nameof(T), T, z))

promote_rule(::Type{Complex{T}}, ::Type{S}) where {T,S<:Real} = Complex{promote_type(T, S)}
promote_rule(::Type{Complex{T}}, ::Type{Complex{S}}) where {T,S} = Complex{promote_type(T, S)}
widen(::Type{Complex{T}}) where {T} = Complex{widen(T)}

complex(z::Complex) = z
complex(re::Real) = Complex(re)
complex(re::Real, im::Real) = Complex(re, im)
complex(::Type{T}) where {T<:Real} = Complex{T}
complex(::Type{T}) where {T<:Complex} = T
complex(T::Type{>:Missing}) = Union{Missing,complex(nonmissingtype(T))}
float(z::Complex) = Complex(float(z.re), float(z.im))
real(z::Complex) = z.re
real(::Type{Complex{T}}) where {T} = T
imag(z::Complex) = z.im

isreal(z::Complex) = iszero(z.im)
isinteger(z::Complex) = isreal(z) & isinteger(z.re)
isfinite(z::Complex) = isfinite(z.re) & isfinite(z.im)
isnan(z::Complex) = isnan(z.re) | isnan(z.im)
isinf(z::Complex) = isinf(z.re) | isinf(z.im)
iszero(z::Complex) = iszero(z.re) & iszero(z.im)

for same in (:(==), :isequal)
    @eval $same(z::Complex, w::Complex) = $same(z.re, w.re) & $same(z.im, w.im)
    @eval $same(z::Complex, x::Real) = $same(z.re, x) & $same(z.im, zero(x))
    @eval $same(x::Real, z::Complex) = $same(z, x)
end

conj(z::Complex) = Complex(z.re, -z.im)
abs(z::Complex) = hypot(z.re, z.im)
abs2(z::Complex) = z.re * z.re + z.im * z.im
angle(z::Complex) = atan(z.im, z.re)
bswap(z::Complex) = Complex(bswap(z.re), bswap(z.im))

(+)(z::Complex) = Complex(+z.re, +z.im)
(-)(z::Complex) = Complex(-z.re, -z.im)
(+)(z::Complex, w::Complex) = Complex(z.re + w.re, z.im + w.im)
(-)(z::Complex, w::Complex) = Complex(z.re - w.re, z.im - w.im)
(*)(z::Complex, w::Complex) = Complex(z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re)
(+)(x::Real, z::Complex) = Complex(x + z.re, z.im)
(+)(z::Complex, x::Real) = Complex(z.re + x, z.im)
(-)(x::Real, z::Complex) = (re = x - z.re; Complex(re, -oftype(re, z.im)))
(-)(z::Complex, x::Real) = Complex(z.re - x, z.im)
(*)(x::Real, z::Complex) = Complex(x * z.re, x * z.im)
(*)(z::Complex, x::Real) = Complex(z.re * x, z.im * x)
(/)(z::Complex, x::Real) = Complex(z.re / x, z.im / x)
(/)(x::Real, z::Complex) = x * inv(oftype(x / abs2(z) * z, z))
(/)(z::Complex, w::Complex) = divide(promote(z, w)...)

function muladd(z::Complex, w::Complex, c::Complex)
    return Complex(muladd(z.re, w.re, muladd(-z.im, w.im, c.re)), muladd(z.re, w.im, muladd(z.im, w.re, c.im)))
end

# Integers need no scaling, and dividing once keeps a whole quotient exact.
function divide(z::Complex{T}, w::Complex{T}) where {T<:Integer}
    (a, b), (c, d) = reim(float(z)), reim(float(w))
    abs(c) > abs(d) && return Complex(a + b * (d / c), b - a * (d / c)) / (c + d * (d / c))
    return Complex(a * (c / d) + b, b * (c / d) - a) / (d + c * (c / d))
end

divide(z::ComplexF16, w::ComplexF16) = ComplexF16(divide(ComplexF32(z), ComplexF32(w)))
divide(z::Complex, w::Complex) = z * conj(w) / abs2(w)

# The squares of Float32s cannot overflow a Float64.
@inline function divide(z::ComplexF32, w::ComplexF32)
    (Core.target() === :cuda || isinf(w)) && return divide_by_ratio(z, w)
    a, b = ComplexF64(z), ComplexF64(w)
    return ComplexF32(a * conj(b) * inv(abs2(b)))
end

@inline function divide(z::ComplexF64, w::ComplexF64)
    top, bottom = range_scale(z), range_scale(w)
    return divide_by_ratio(z * top, w * bottom) * (bottom / top)
end

# A power of two that brings `z` away from overflow and underflow.
@inline function range_scale(z::ComplexF64)
    largest = Core.ifelse(abs(z.re) > abs(z.im), abs(z.re), abs(z.im))
    return Core.ifelse(largest > 0x1p1000, 0.25, Core.ifelse(largest < 0x1p-960, 0x1p105, 1.0))
end

# Smith's method: dividing through by the larger part of `w` avoids squaring it.
@inline function divide_by_ratio(z::Complex{T}, w::Complex{T}) where {T<:AbstractFloat}
    isinf(w) && isfinite(z) && return Complex(zero(T) * sign(z.re) * sign(w.re), -zero(T) * sign(z.im) * sign(w.im))
    if abs(w.im) <= abs(w.re)
        ratio = w.im / w.re
        scale = inv(w.re + w.im * ratio)
        return Complex((z.re + z.im * ratio) * scale, (z.im - z.re * ratio) * scale)
    end
    ratio = w.re / w.im
    scale = inv(w.im + w.re * ratio)
    return Complex((z.im + z.re * ratio) * scale, -((z.re - z.im * ratio) * scale))
end

inv(z::Complex) = conj(z) / abs2(z)
inv(z::Complex{<:Integer}) = inv(float(z))

function inv(z::Complex{T}) where {T<:IEEEFloat}
    isinf(z) && return Complex(copysign(zero(T), z.re), flipsign(-zero(T), z.im))
    w = ComplexF64(z)
    size = abs2(w)
    return Complex{T}(0x1p-1000 < size < 0x1p1000 ? conj(w) / size : divide(one(w), w))
end

(//)(z::Complex, x::Real) = Complex(z.re // x, z.im // x)
(//)(x::Number, z::Complex) = (x * conj(z)) // abs2(z)
rationalize(::Type{T}, z::Complex; keywords...) where {T<:Integer} =
    Complex(rationalize(T, z.re; keywords...), rationalize(T, z.im; keywords...))
rationalize(z::Complex; keywords...) = rationalize(Int, z; keywords...)

function round(z::Complex, real_mode::RoundingMode=RoundNearest, imaginary_mode::RoundingMode=real_mode; keywords...)
    return Complex(round(z.re, real_mode; keywords...), round(z.im, imaginary_mode; keywords...))
end

function (^)(z::Complex, n::Integer)
    return n < 0 && !(z isa Complex{<:Integer}) ? power_by_squaring(inv(z), -n) : power_by_squaring(z, n)
end

literal_pow(::typeof(^), z::Complex, ::Val{2}) = z * z
literal_pow(::typeof(^), z::Complex, ::Val{3}) = z * z * z

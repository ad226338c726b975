# Angles in half turns and in degrees, whose reduction to one quadrant is exact, and the reduction of radians.

# Taylor's series of sin(πr) and cos(πr), for |r| <= 1/4. π is in two parts where its rounding would show.
@inline function sinpi_near_zero(r::Float64)
    higher = evalpoly(r * r, (1.2246467991473532e-16, -5.16771278004997, 2.5501640398773455, -0.5992645293207921,
                              0.08214588661112823, -0.0073704309457143504, 0.00046630280576761255,
                              -2.1915353447830217e-5, 7.952054001475513e-7))
    return fma(r, 3.141592653589793, r * higher)
end

@inline function cospi_near_zero(r::Float64)
    s = r * r
    higher = evalpoly(s, (-3.1326477543698557e-16, 4.0587121264167685, -1.3352627688545895, 0.2353306303588932,
                          -0.02580689139001406, 0.0019295743094039231, -0.0001046381049248457, 4.303069587032947e-6,
                          -1.3878952462213771e-7))
    leading = fma(s, -4.934802200544679, 1.0)
    lost = fma(s, -4.934802200544679, 1.0 - leading) - 4.934802200544679 * fma(r, r, -s)
    return leading + fma(s, higher, lost)
end

@inline function sinpi_near_zero(r::Float32)
    Core.target() === :host && return Float32(sinpi_near_zero(Float64(r)))
    higher = evalpoly(r * r, (-8.742278f-8, -5.1677127f0, 2.550164f0, -0.5992645f0, 0.08214589f0))
    return fma(r, 3.1415927f0, r * higher)
end

@inline function cospi_near_zero(r::Float32)
    Core.target() === :host && return Float32(cospi_near_zero(Float64(r)))
    return evalpoly(r * r, (1f0, -4.934802f0, 4.058712f0, -1.3352628f0, 0.23533063f0, -0.025806892f0))
end

# The sine and cosine of an angle plus `quarters` quarter turns, from those of the angle. Zeros come out positive.
# `quarters` is a whole float from -2 to 2. There is no branch, so that loops vectorise.
@inline function rotate_quarters(s::T, c::T, quarters::T) where {T<:AbstractFloat}
    is_odd, is_half = abs(quarters) == one(T), abs(quarters) > one(T)
    sine = Core.ifelse(is_odd, quarters * c, Core.ifelse(is_half, -s, s))
    cosine = Core.ifelse(is_odd, -quarters * s, Core.ifelse(is_half, -c, c))
    return (sine + zero(T), cosine + zero(T))
end

@inline function sincospi(x::T) where {T<:NativeFloat}
    Core.target() === :cuda && return (math(:sinpi, x), math(:cospi, x))
    Core.target() === :host && isinf(x) && throw(DomainError(x, "`x` cannot be infinite."))
    half_turns = x - 2 * round(x / 2)
    quarters = round(2 * half_turns)
    r = half_turns - quarters / 2
    sine, cosine = rotate_quarters(sinpi_near_zero(r), cospi_near_zero(r), quarters)
    return (Core.ifelse(iszero(sine), copysign(sine, x), sine), cosine)
end

sinpi(x::NativeFloat) = Core.target() === :cuda ? math(:sinpi, x) : sincospi(x)[1]
cospi(x::NativeFloat) = Core.target() === :cuda ? math(:cospi, x) : sincospi(x)[2]
sinpi(n::Integer) = n >= 0 ? zero(float(n)) : -zero(float(n))
cospi(n::Integer) = isodd(n) ? -one(float(n)) : one(float(n))
sincospi(x::Number) = (sinpi(x), cospi(x))
tanpi(x::Number) = /(sincospi(x)...)

function sinc(x::Number)
    y = float(x)
    return iszero(y) ? one(y) : isinf(real(y)) ? zero(y) : sinpi(y) / (π * y)
end

sinc(n::Integer) = oftype(n, iszero(n))

function cosc(x::Number)
    y = float(x)
    isinf(real(y)) && return zero(y)
    abs(y) >= 0.25 && return (cospi(y) - sinc(y)) / y
    # The difference above cancels near zero, where the series is short.
    angle = π * y
    term = total = -angle / 3
    for k in 1:10
        term *= -angle^2 / (2k * (2k + 3))
        total += term
    end
    return π * total
end

deg2rad(x::AbstractFloat) = x * (oftype(x, π) / 180)
rad2deg(x::AbstractFloat) = x * (180 / oftype(x, π))
deg2rad(x::Real) = deg2rad(float(x))
rad2deg(x::Real) = rad2deg(float(x))
deg2rad(z::Number) = z * deg2rad(one(real(z)))
rad2deg(z::Number) = z * rad2deg(one(real(z)))

function sincosd(degrees::Real)
    x = Float64(degrees)
    Core.target() === :host && isinf(x) && throw(DomainError(x, "`x` cannot be infinite."))
    reduced = abs(x) <= 180 ? x : rem(x, 360.0, RoundNearest)
    quarters = round(reduced / 90)
    r = reduced - 90 * quarters
    # The angle in radians is high + low, with π/180 in two parts.
    high = r * 0.017453292519943295
    low = fma(r, 0.017453292519943295, -high) + r * 2.9486522708701687e-19
    s, c = sincos(high)
    s, c = s + low * c, c - low * s
    if abs(r) == 30 || abs(r) == 45 # their well-known values are worth getting exactly
        square = abs(r) == 30 ? 0.25 : 0.5
        s, c = copysign(sqrt(square), r), sqrt(1 - square)
    end
    sine, cosine = rotate_quarters(s, c, quarters)
    T = typeof(float(degrees))
    return (T(iszero(sine) ? copysign(sine, x) : sine), T(cosine))
end

# A wide integer loses its whole turns before it loses digits.
sincosd(degrees::Union{Int64,UInt64,Int128,UInt128}) = sincosd(copysign(Float64(rem(degrees, 360)), Float64(degrees)))
sincosd(z::Number) = sincos(deg2rad(z))
sind(x::Number) = sincosd(x)[1]
cosd(x::Number) = sincosd(x)[2]
tand(x::Number) = /(sincosd(x)...)
secd(x::Number) = inv(cosd(x))
cscd(x::Number) = inv(sind(x))
cotd(x::Number) = inv(tand(x))
atand(y::Real, x::Real) = rad2deg(atan(y, x))

for f in (:asin, :acos, :atan, :asec, :acsc, :acot)
    @eval $(Symbol(f, :d))(x::Number) = rad2deg($f(x))
end

# `x` minus a multiple of the true 2π, which is here in three parts.
function minus_turns(x::Float64, turns::Float64)
    return fma(-turns, -5.989539619436679e-33, fma(-turns, 2.4492935982947064e-16, fma(-turns, 6.283185307179586, x)))
end

function rem2pi(x::Float64, mode::RoundingMode)
    isfinite(x) || return NaN
    direction = mode === RoundToZero ? (x > 0 ? RoundDown : RoundUp) : mode
    # The C library's sine and cosine reduce any argument exactly.
    abs(x) > 0x1p40 && return reduce_radians(atan(sincos(x)...), direction, 0.0)
    return reduce_radians(x, direction, round(x / 2π))
end

function reduce_radians(x::Float64, mode::RoundingMode, nearest_turns::Float64)
    r = minus_turns(x, nearest_turns)
    mode === RoundDown && r < 0 && return minus_turns(x, nearest_turns - 1)
    mode === RoundUp && r > 0 && return minus_turns(x, nearest_turns + 1)
    return abs(r) > π ? minus_turns(x, nearest_turns + sign(r)) : r
end

rem2pi(x::Real, mode::RoundingMode) = oftype(float(x), rem2pi(Float64(x), mode))
mod2pi(x::Real) = rem2pi(x, RoundDown)

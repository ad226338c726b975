# Rounding: to whole numbers, to integer types, and to a number of digits.

struct RoundingMode{name} end
const RoundNearest = RoundingMode{:Nearest}()
const RoundNearestTiesAway = RoundingMode{:NearestTiesAway}()
const RoundNearestTiesUp = RoundingMode{:NearestTiesUp}()
const RoundToZero = RoundingMode{:ToZero}()
const RoundFromZero = RoundingMode{:FromZero}()
const RoundUp = RoundingMode{:Up}()
const RoundDown = RoundingMode{:Down}()
const NearestMode = Union{RoundingMode{:Nearest},RoundingMode{:NearestTiesAway},RoundingMode{:NearestTiesUp}}

rounding(::Type{<:IEEEFloat}) = RoundNearest

for (f, mode, name) in ((:round, RoundNearest, :rint), (:floor, RoundDown, :floor), (:ceil, RoundUp, :ceil),
                        (:trunc, RoundToZero, :trunc))
    @eval begin
        $f(x; keywords...) = round(x, $mode; keywords...)
        $f(::Type{T}, x) where {T} = round(T, x, $mode)
        $f(x::NativeFloat) = math($(QuoteNode(name)), x)
        $f(::Type{T}, x::NativeFloat) where {T<:BitInteger} = whole_to_integer(T, math($(QuoteNode(name)), x))
        round(x::NativeFloat, ::$(typeof(mode))) = math($(QuoteNode(name)), x)
    end
end

round(x::NativeFloat, ::RoundingMode{:NearestTiesAway}) = math(:round, x)
round(x::NativeFloat, ::RoundingMode{:FromZero}) = signbit(x) ? floor(x) : ceil(x)
function round(x::NativeFloat, ::RoundingMode{:NearestTiesUp})
    below = floor(x)
    return copysign(x - below >= 0.5 ? below + 1 : below, x)
end

round(x::Float16, mode::RoundingMode) = Float16(round(Float32(x), mode))
round(x::Integer, ::RoundingMode) = x
round(::Missing, ::RoundingMode; keywords...) = missing
round(::Type{T}, x, mode::RoundingMode) where {T} = convert(T, round(x, mode))

function round(::Type{T}, x::Real, mode::RoundingMode) where {T<:IEEEFloat}
    return T(round(x, mode), mode isa NearestMode ? RoundNearest : mode)
end

function round(::Type{T}, ::Missing, ::RoundingMode) where {T}
    Missing <: T || throw(MissingException("cannot convert a missing value to a type that does not allow it"))
    return missing
end

function round(x::Real, mode::RoundingMode; digits::Union{Nothing,Integer}=nothing,
               sigdigits::Union{Nothing,Integer}=nothing, base::Union{Nothing,Integer}=nothing)
    if digits === nothing && sigdigits === nothing
        x isa AbstractFloat && throw(MethodError(round, (x, mode)))
        return round(float(x), mode)
    end
    digits === nothing || sigdigits === nothing ||
        throw(ArgumentError("`round` cannot use both `digits` and `sigdigits` arguments."))
    y, radix = float(x), base === nothing ? 10 : base
    is_ordinary(y) || return y
    return round_digits(y, mode, digits === nothing ? sigdigits - digits_before_point(x, radix) : digits, radix)
end

digits_before_point(x::Integer, base::Integer) = ndigits(x; base)
function digits_before_point(x::Real, base::Integer)
    y = abs(float(x))
    return 1 + (base == 2 ? exponent(y) : floor(Int, base == 10 ? log10(y) : log(base, y)))
end

# A multiple of base^-count. The scale is always a positive power, which is exact where its reciprocal is not.
function round_digits(x::T, mode::RoundingMode, count::Integer, base::Integer) where {T<:AbstractFloat}
    scale = T(base)^abs(count)
    count < 0 && return round_to_multiple(x, mode, scale)
    if isfinite(scale)
        result = round(x * scale, mode) / scale
    else
        root = T(base)^T(count / 2)
        result = round(x * root * root, mode) / root / root
    end
    return isfinite(result) ? result : x
end

function round_to_multiple(x::T, mode::RoundingMode, unit::T) where {T<:AbstractFloat}
    result = round(x / unit, mode) * unit
    isfinite(result) && return result
    is_outward = mode === (x > 0 ? RoundUp : RoundDown)
    return copysign(is_outward ? typemax(T) : zero(T), x)
end

# A float conversion that rounds in a given direction.
function (::Type{T})(x::Real, mode::RoundingMode) where {T<:IEEEFloat}
    y = T(x)
    mode === RoundNearest && return y
    mode isa NearestMode && throw(MethodError(T, (x, mode)))
    is_upward = mode === RoundUp || (mode === RoundToZero && x < 0) || (mode === RoundFromZero && x > 0)
    return is_upward ? (y < x ? nextfloat(y) : y) : (y > x ? prevfloat(y) : y)
end

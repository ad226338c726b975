# Quotients and remainders, in every rounding mode.

@inline function div(x::T, y::T) where {T<:BitInteger}
    overflows = T <: Signed && (eq_int(x, typemin(T)) & eq_int(y, cast_number(T, -1)))
    iszero(y) | overflows && throw(DivideError())
    return div_int(x, y)
end

@inline function rem(x::T, y::T) where {T<:BitInteger}
    iszero(y) && throw(DivideError())
    # Dividing typemin by -1 traps, and any remainder by -1 is that by 1.
    return rem_int(x, T <: Signed ? Core.ifelse(eq_int(y, cast_number(T, -1)), cast_number(T, 1), y) : y)
end

# Whether a division that left `remainder` had a negative, or a positive, quotient that was not whole.
was_below(remainder::T, y::T) where {T} = !iszero(remainder) & (signbit(remainder) != signbit(y))
was_above(remainder::T, y::T) where {T} = !iszero(remainder) & (signbit(remainder) == signbit(y))

@inline function mod(x::T, y::T) where {T<:BitInteger}
    r = rem(x, y)
    return Core.ifelse(was_below(r, y), add_int(r, y), r)
end

@inline function fld(x::T, y::T) where {T<:BitInteger}
    q = div(x, y)
    return sub_int(q, cast_number(T, was_below(sub_int(x, mul_int(q, y)), y)))
end

@inline function cld(x::T, y::T) where {T<:BitInteger}
    q = div(x, y)
    return add_int(q, cast_number(T, was_above(sub_int(x, mul_int(q, y)), y)))
end

for f in (:div, :rem, :mod, :fld, :cld)
    @eval $f(x::Int, y::SmallSigned) = $f(x, cast_number(Int, y))
    @eval $f(x::SmallSigned, y::Int) = $f(cast_number(Int, x), y)
end

# With one operand signed and one not, the result is signed if the dividend is; for `mod`, if the divisor is.
div(x::BitSigned, y::BitUnsigned) = flipsign(signed(div(uabs(x), y)), x)
div(x::BitUnsigned, y::BitSigned) = flipsign(div(x, uabs(y)), y)
rem(x::BitSigned, y::BitUnsigned) = flipsign(signed(rem(uabs(x), y)), x)
rem(x::BitUnsigned, y::BitSigned) = rem(x, uabs(y))

function mod(x::BitSigned, y::BitUnsigned)
    r = rem(uabs(x), y)
    return signbit(x) & !iszero(r) ? y - r : r
end

function mod(x::BitUnsigned, y::BitSigned)
    r = signed(rem(x, y))
    return signbit(y) & !iszero(r) ? r + y : r
end

div(x, y) = div(x, y, RoundToZero)
fld(x, y) = div(x, y, RoundDown)
cld(x, y) = div(x, y, RoundUp)

function div(x::T, y::S, mode::RoundingMode) where {T<:Real,S<:Real}
    T === S || return div(promote(x, y)..., mode)
    T <: AbstractFloat || throw(MethodError(div, (x, y, mode)))
    T <: Union{Float16,Float32} && return T(round(Float64(x) / Float64(y), mode))
    return round((x - rem(x, y, mode)) / y)
end

function div(x::Integer, y::Integer, ::RoundingMode{:ToZero})
    typeof(x) === typeof(y) && !(x isa Union{BitInteger,Bool}) && throw(MethodError(div, (x, y)))
    is_mixed = x isa BitInteger && y isa BitInteger && (x isa Signed) != (y isa Signed)
    return is_mixed ? div(x, y) : div(promote(x, y)...)
end

# The other modes move the truncated quotient by at most one, away from zero.
@inline function div(x::Integer, y::Integer, mode::RoundingMode)
    q, r = div(x, y), rem(x, y)
    is_negative = signbit(x) != signbit(y)
    iszero(r) || !rounds_outward(mode, is_negative, q, uabs(r), uabs(y)) ? q : is_negative ? q - one(q) : q + one(q)
end

rounds_outward(::RoundingMode{:Down}, is_negative, q, r, y) = is_negative
rounds_outward(::RoundingMode{:Up}, is_negative, q, r, y) = !is_negative
rounds_outward(::RoundingMode{:FromZero}, is_negative, q, r, y) = true
rounds_outward(::RoundingMode{:Nearest}, is_negative, q, r, y) = r > y - r || (r == y - r && isodd(q))
rounds_outward(::RoundingMode{:NearestTiesAway}, is_negative, q, r, y) = r >= y - r
rounds_outward(::RoundingMode{:NearestTiesUp}, is_negative, q, r, y) = r > y - r || (r == y - r && !is_negative)

function rem(x::Real, y::Real, mode::RoundingMode)
    mode === RoundToZero && return rem(x, y)
    mode === RoundDown && return mod(x, y)
    mode === RoundUp && return mod(x, -y)
    mode === RoundFromZero && return signbit(x) == signbit(y) ? mod(x, -y) : mod(x, y)
    x isa AbstractFloat || y isa AbstractFloat || return x - y * div(x, y, mode)
    mode === RoundNearest || throw(MethodError(rem, (x, y, mode)))
    return nearest_remainder(promote(x, y)...)
end

nearest_remainder(x::T, y::T) where {T<:NativeFloat} = math(:remainder, x, y)
nearest_remainder(x::Float16, y::Float16) = Float16(nearest_remainder(Float32(x), Float32(y)))

divrem(x, y) = (div(x, y), rem(x, y))
divrem(x, y, mode::RoundingMode) = (div(x, y, mode), rem(x, y, mode))
fldmod(x, y) = (fld(x, y), mod(x, y))

@inline function mod1(x::Real, y::Real)
    m = mod(x, y)
    return Core.ifelse(iszero(m), oftype(m, y), m)
end

fld1(x::Integer, y::Integer) = cld(x, y)
fld1(x::Real, y::Real) = fld(x - mod1(x, y) + y, y)

# Unlike `mod` and `cld`, these give the promoted type when one operand is unsigned.
for f in (:mod1, :fld1)
    @eval $f(x::BitSigned, y::BitUnsigned) = $f(promote(x, y)...)
    @eval $f(x::BitUnsigned, y::BitSigned) = $f(promote(x, y)...)
end

fldmod1(x::Real, y::Real) = (fld1(x, y), mod1(x, y))

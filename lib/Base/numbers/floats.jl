# Floating-point arithmetic, and the constants of each format.

(+)(x::T, y::T) where {T<:NativeFloat} = add_float(x, y)
(-)(x::T, y::T) where {T<:NativeFloat} = sub_float(x, y)
(*)(x::T, y::T) where {T<:NativeFloat} = mul_float(x, y)
(/)(x::T, y::T) where {T<:NativeFloat} = div_float(x, y)
(-)(x::NativeFloat) = neg_float(x)

for (op, primitive) in ((:+, :add_float), (:-, :sub_float), (:*, :mul_float), (:/, :div_float))
    @eval begin
        $op(x::T, y::BitInteger) where {T<:NativeFloat} = $primitive(x, cast_number(T, y))
        $op(x::BitInteger, y::T) where {T<:NativeFloat} = $primitive(cast_number(T, x), y)
        $op(x::Float64, y::Float32) = $primitive(x, cast_number(Float64, y))
        $op(x::Float32, y::Float64) = $primitive(cast_number(Float64, x), y)
    end
end

(==)(x::T, y::T) where {T<:NativeFloat} = eq_float(x, y)
(!=)(x::T, y::T) where {T<:NativeFloat} = not_int(eq_float(x, y))
(<)(x::T, y::T) where {T<:NativeFloat} = lt_float(x, y)
(<=)(x::T, y::T) where {T<:NativeFloat} = le_float(x, y)
(>)(x::T, y::T) where {T<:NativeFloat} = lt_float(y, x)
(>=)(x::T, y::T) where {T<:NativeFloat} = le_float(y, x)

promote_rule(::Type{Float64}, ::Type{<:Union{Float16,Float32,BitInteger}}) = Float64
promote_rule(::Type{Float32}, ::Type{<:Union{Float16,BitInteger}}) = Float32
promote_rule(::Type{Float16}, ::Type{<:BitInteger}) = Float16
widen(::Type{Float16}) = Float32
widen(::Type{Float32}) = Float64
widen(::Type{Float64}) = error("Float64 widens to BigFloat, which Kiln does not have")

# Every constant of a format follows from the number of bits in its fraction.
for (F, U, S, fraction) in ((Float16, UInt16, Int16, 10), (Float32, UInt32, Int32, 23), (Float64, UInt64, Int64, 52))
    exponent_width = bit_width(U) - 1 - fraction
    bias = shl_int(1, exponent_width - 1) - 1
    power_of_two(n) = shl_int(cast_number(U, n + bias), fraction)
    infinite, sign_bit = power_of_two(bias + 1), cast_number(U, typemin(S))
    @eval begin
        bit_width(::Type{$F}) = $(bit_width(U))
        uinttype(::Type{$F}) = $U
        inttype(::Type{$F}) = $S
        float_bits(x::$F) = bitcast($U, x)
        significand_bits(::Type{$F}) = $fraction
        exponent_bits(::Type{$F}) = $exponent_width
        exponent_bias(::Type{$F}) = $bias
        exponent_max(::Type{$F}) = $bias
        sign_mask(::Type{$F}) = $sign_bit
        exponent_mask(::Type{$F}) = $infinite
        significand_mask(::Type{$F}) = $(~(infinite | sign_bit))
        typemax(::Type{$F}) = $(bitcast(F, infinite))
        typemin(::Type{$F}) = $(bitcast(F, infinite | sign_bit))
        not_a_number(::Type{$F}) = $(bitcast(F, infinite | shl_int(one(U), fraction - 1)))
        floatmax(::Type{$F}) = $(bitcast(F, infinite - one(U)))
        floatmin(::Type{$F}) = $(bitcast(F, power_of_two(1 - bias)))
        eps(::Type{$F}) = $(bitcast(F, power_of_two(-fraction)))
        maxintfloat(::Type{$F}) = $(bitcast(F, power_of_two(fraction + 1)))
    end
end

const Inf16, Inf32, Inf64 = typemax(Float16), typemax(Float32), typemax(Float64)
const NaN16, NaN32, NaN64 = not_a_number(Float16), not_a_number(Float32), not_a_number(Float64)
const Inf = Inf64
const NaN = NaN64

for f in (:floatmax, :floatmin, :maxintfloat)
    @eval $f(x::AbstractFloat) = $f(typeof(x))
    @eval $f() = $f(Float64)
end
eps() = eps(Float64)
maxintfloat(::Type{F}, ::Type{I}) where {F<:AbstractFloat,I<:Integer} = min(maxintfloat(F), F(typemax(I)))

precision(x::AbstractFloat; base::Integer=2) = precision(typeof(x); base)
function precision(::Type{T}; base::Integer=2) where {T<:IEEEFloat}
    base > 1 || throw(DomainError(base, "`base` cannot be less than 2."))
    return base == 2 ? significand_bits(T) + 1 : floor(Int, (significand_bits(T) + 1) / log2(base))
end

abs(x::NativeFloat) = math(:fabs, x)
signbit(x::IEEEFloat) = signbit(signed(float_bits(x)))
copysign(x::T, y::T) where {T<:NativeFloat} = math(:copysign, x, y)
copysign(x::IEEEFloat, y::Real) = Core.ifelse(signbit(y), -abs(x), abs(x))
sign(x::IEEEFloat) = Core.ifelse(x < zero(x), -one(x), Core.ifelse(x > zero(x), one(x), x))
inv(x::T) where {T<:NativeFloat} = div_float(cast_number(T, 1), x)

isnan(x::NativeFloat) = not_int(eq_float(x, x))
isinf(x::T) where {T<:IEEEFloat} = abs(x) == typemax(T)
isfinite(x::T) where {T<:IEEEFloat} = abs(x) < typemax(T)
issubnormal(x::T) where {T<:IEEEFloat} = (abs(x) < floatmin(T)) & !iszero(x)
isinteger(x::AbstractFloat) = iszero(x - trunc(x))
isunordered(x::AbstractFloat) = isnan(x)

fma(x::T, y::T, z::T) where {T<:NativeFloat} = math(:fma, x, y, z)
muladd(x::T, y::T, z::T) where {T<:NativeFloat} = math(:fma, x, y, z)
fma_promoted(x::T, y::T, z::T) where {T<:IEEEFloat} = fma(x, y, z)
muladd_promoted(x::T, y::T, z::T) where {T<:IEEEFloat} = muladd(x, y, z)

# A NaN wins, and -0.0 is below 0.0. The sign of the difference settles the zeros without a branch.
# CUDA's own functions order the zeros too, but pass over a NaN.
for (f, name, if_below, otherwise) in ((:min, :fmin, :x, :y), (:max, :fmax, :y, :x))
    @eval @inline function $f(x::T, y::T) where {T<:IEEEFloat}
        difference = x - y
        chosen = Core.target() === :cuda && T <: NativeFloat ? math($(QuoteNode(name)), x, y) :
                 Core.ifelse(signbit(difference), $if_below, $otherwise)
        return Core.ifelse(isnan(x) | isnan(y), difference, chosen)
    end
end

rem(x::T, y::T) where {T<:NativeFloat} = math(:fmod, x, y)

@inline function mod(x::T, y::T) where {T<:AbstractFloat}
    r = rem(x, y)
    return Core.ifelse(iszero(r), copysign(r, y), Core.ifelse((r > zero(T)) != (y > zero(T)), r + y, r))
end

# Subnormal numbers are always kept: `false` tells the caller that the mode is not on offer.
set_zero_subnormals(yes::Bool) = !yes
get_zero_subnormals() = false

# Numbers: the generic rules, the fixed-width types, rationals, complex numbers and the mathematical functions.

include("generic.jl")
include("integers.jl")
include("bits.jl")
include("bool.jl")
include("floats.jl")
include("reinterpret.jl")
include("float16.jl")
include("float_parts.jl")
include("conversions.jl")
include("comparisons.jl")
include("rounding.jl")
include("division.jl")
include("checked.jl")
include("powers.jl")
include("number_theory.jl")
include("digits.jl")
include("irrationals.jl")
include("rationals.jl")
include("elementary.jl")
include("angles.jl")
include("approximate.jl")
include("complex.jl")
include("complex_functions.jl")

export zero, one, oneunit, iszero, isone, isinteger, isreal, isfinite, isinf, isnan, issubnormal, iseven, isodd,
    abs, abs2, sign, signbit, copysign, flipsign, inv, real, imag, conj, reim, angle, float, complex, widen, widemul,
    muladd, fma, clamp, typemin, typemax, signed, unsigned, reinterpret, ndims, copy, adjoint, transpose,
    @int128_str, @uint128_str, big, @big_str,
    count_ones, count_zeros, leading_zeros, leading_ones, trailing_zeros, trailing_ones, bswap, bitreverse, bitrotate,
    Inf, Inf16, Inf32, Inf64, NaN, NaN16, NaN32, NaN64, eps, floatmin, floatmax, maxintfloat, precision, nextfloat,
    prevfloat, exponent, significand, frexp, ldexp, modf, unsafe_trunc, set_zero_subnormals, get_zero_subnormals,
    round, floor, ceil, trunc, rounding, RoundingMode, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp,
    RoundToZero, RoundFromZero, RoundUp, RoundDown,
    div, rem, mod, fld, cld, divrem, fldmod, mod1, fld1, fldmod1,
    gcd, lcm, gcdx, invmod, powermod, ispow2, nextpow, prevpow, nextprod, isqrt, factorial, binomial,
    ndigits, digits, digits!,
    AbstractIrrational, Irrational, π, pi, ℯ, MathConstants,
    Rational, //, numerator, denominator, rationalize,
    sqrt, √, cbrt, ∛, fourthroot, ∜, exp, exp2, exp10, expm1, log, log2, log10, log1p, hypot, evalpoly, @evalpoly,
    sin, cos, tan, sincos, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh,
    sec, csc, cot, asec, acsc, acot, sech, csch, coth, asech, acsch, acoth,
    sinpi, cospi, tanpi, sincospi, sinc, cosc, cis, cispi, deg2rad, rad2deg, mod2pi, rem2pi,
    sind, cosd, tand, sincosd, secd, cscd, cotd, asind, acosd, atand, asecd, acscd, acotd,
    isapprox, ≈, ≉, Complex, ComplexF16, ComplexF32, ComplexF64, im

include("modules.jl")

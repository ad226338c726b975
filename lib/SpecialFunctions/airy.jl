# Airy's functions and their derivatives, as Bessel functions of order 1/3 and 2/3.

const AIRY_AT_ZERO, AIRY_SLOPE_AT_ZERO = 0.3550280538878172, -0.2588194037928068
const AIRY_LINEAR_BELOW = 1e-9 # where two terms of the series are exact, and the Bessel forms are 0 times infinity

airy_argument(x::Float64) = 2abs(x) * sqrt(abs(x)) / 3

function airyai(x::Float64)
    abs(x) < AIRY_LINEAR_BELOW && return AIRY_AT_ZERO + AIRY_SLOPE_AT_ZERO * x
    z = airy_argument(x)
    return x > 0 ? sqrt(x / 3) * besselk(1 / 3, z) / π : sqrt(-x) * (besselj(1 / 3, z) - bessely(1 / 3, z) / √3) / 2
end

function airybi(x::Float64)
    abs(x) < AIRY_LINEAR_BELOW && return √3 * (AIRY_AT_ZERO - AIRY_SLOPE_AT_ZERO * x)
    z = airy_argument(x)
    return x > 0 ? sqrt(x) * (besselk(1 / 3, z) / π + 2besseli(1 / 3, z) / √3) : -sqrt(-x) * (besselj(1 / 3, z) / √3 + bessely(1 / 3, z)) / 2
end

function airyaiprime(x::Float64)
    abs(x) < AIRY_LINEAR_BELOW && return AIRY_SLOPE_AT_ZERO
    z = airy_argument(x)
    return x > 0 ? -x * besselk(2 / 3, z) / (π * √3) : -x * (besselj(2 / 3, z) + bessely(2 / 3, z) / √3) / 2
end

function airybiprime(x::Float64)
    abs(x) < AIRY_LINEAR_BELOW && return -√3 * AIRY_SLOPE_AT_ZERO
    z = airy_argument(x)
    return x > 0 ? x * (besselk(2 / 3, z) / π + 2besseli(2 / 3, z) / √3) : -x * (besselj(2 / 3, z) / √3 - bessely(2 / 3, z)) / 2
end

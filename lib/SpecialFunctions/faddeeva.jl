# The error function's kin at complex arguments, all from w(z) = exp(-z^2) erfc(-iz).

# For imag(z) >= 0, w(z) is (i/π) ∫ exp(-t^2) / (z - t) dt. The trapezoid rule converges exponentially once the pole's
# residue is added, and its nodes are placed so that none is near the pole.
function upper_faddeeva(z::ComplexF64)
    h = 0.5
    abs(z) > 1e8 && return isinf(z) ? 0.0im : im / (sqrt(π) * z)
    is_shifted = !(0.25 <= mod(real(z) / h, 1) <= 0.75)
    total = is_shifted ? 0.0im : inv(z)
    for k in 1:13
        t = (k - is_shifted / 2) * h
        total += exp(-t * t) * 2z / ((z - t) * (z + t))
    end
    residue = imag(z) < π / h ? 2exp(-z * z) / (1 + (is_shifted ? 1 : -1) * exp(-2π * im * z / h)) : 0.0im
    return im * h / π * total + residue
end

faddeeva(z::ComplexF64) = imag(z) >= 0 ? upper_faddeeva(z) : 2exp(-z * z) - upper_faddeeva(-z)
faddeeva(x::Real) = faddeeva(complex(x))

erfcx(z::ComplexF64) = faddeeva(im * z)
erfc(z::ComplexF64) = real(z) >= 0 ? exp(-z * z) * erfcx(z) : 2 - exp(-z * z) * erfcx(-z)

# Near zero, 1 - erfc(z) would cancel.
erf(z::ComplexF64) = abs(z) < 1 ? 2 / sqrt(π) * series(k -> -z * z * (2k - 1) / (k * (2k + 1)), z) : 1 - erfc(z)
erfi(z::ComplexF64) = -im * erf(im * z)
dawson(z::ComplexF64) = sqrt(π) / 2 * (abs(z) < 1 ? exp(-z * z) * erfi(z) : im * (exp(-z * z) - faddeeva(z)))

for f in (:faddeeva, :erfcx, :erfc, :erf, :erfi, :dawson)
    @eval $f(z::Complex) = oftype(float(z), $f(ComplexF64(z)))
end

# The error function and its kin.

erf(x::NativeFloat) = math(:erf, x)
erfc(x::NativeFloat) = math(:erfc, x)

# erf(y) - erf(x), without cancelling where both are near 1.
function erf(x::Real, y::Real)
    x > 0.7 && y > 0.7 && return erfc(x) - erfc(y)
    x < -0.7 && y < -0.7 && return erfc(-y) - erfc(-x)
    return erf(y) - erf(x)
end

# log(erf(b) - erf(a)), also far out in a tail.
function logerf(a::Real, b::Real)
    near, far = b < -0.7 ? promote(-b, -a) : promote(a, b)
    return near > 0.7 ? logerfc(near) + log1p(-exp(logerfc(far) - logerfc(near))) : log(erf(near, far))
end

# exp(x^2), with the part of x^2 that rounding drops put back.
function exp_of_square(x::Float64)
    square = x * x
    return square > 710 ? Inf : exp(square) * (1 + fma(x, x, -square))
end

function erfcx(x::Float64)
    Core.target() === :cuda && return math(:erfcx, x)
    x < 10 && return exp_of_square(x) * erfc(x)
    return series(k -> -(2k - 1) / (2x * x), 1.0) / (x * sqrt(π))
end

logerfc(x::Float64) = x > 1 ? log(erfcx(x)) - x * x : log1p(-erf(x))
logerfcx(x::Float64) = x < -1 ? x * x + log(erfc(x)) : log(erfcx(x))

erfi_series(x::Float64) = series(k -> x * x * (2k - 1) / (k * (2k + 1)), x)

function dawson(x::Float64)
    return abs(x) < 7 ? erfi_series(x) / exp_of_square(x) : series(k -> (2k - 1) / (2x * x), 1.0) / (2x)
end

erfi(x::Float64) = isinf(x) ? x : 2 / sqrt(π) * (abs(x) < 7 ? erfi_series(x) : dawson(x) * exp_of_square(x))

function erfinv(y::Float64)
    Core.target() === :cuda && return math(:erfinv, y)
    abs(y) > 1 && return outside(y, "`abs(x)` cannot be greater than 1.")
    abs(y) > 0.5 && return copysign(erfcinv_tail(1 - abs(y)), y)
    return erfinv_middle(y)
end

function erfcinv(y::Float64)
    Core.target() === :cuda && return math(:erfcinv, y)
    (y < 0 || y > 2) && return outside(y, "`y` must be between 0 and 2.")
    return y < 0.5 ? erfcinv_tail(y) : y > 1.5 ? -erfcinv_tail(2 - y) : erfinv_middle(1 - y)
end

for f in (:erfcx, :erfinv, :erfcinv)
    @eval $f(x::Float32) = Core.target() === :cuda ? math($(QuoteNode(f)), x) : in_double($f, x)
end

function erfinv_middle(y::Float64)
    x = sqrt(π) / 2 * y * (1 + π / 12 * y * y)
    for _ in 1:3
        x -= (erf(x) - y) * sqrt(π) / 2 * exp(x * x)
    end
    return x
end

# Newton's method on log(erfc(x)), which is concave, so that it converges from above.
function erfcinv_tail(y::Float64)
    iszero(y) && return Inf
    x = sqrt(-log(y))
    for _ in 1:6
        x += (logerfc(x) - log(y)) * sqrt(π) / 2 * erfcx(x)
    end
    return x
end

# Hurwitz's and Riemann's zeta functions, and Dirichlet's eta.

zeta(s::Real, q::Real) = in_double(zeta, s, q)

# The Euler-Maclaurin formula, once `q` is large enough for it.
function zeta(s::Float64, q::Float64)
    q <= 0 && return outside(q, "`q` must be positive.")
    far = 10 + min(abs(s), 40)
    s < -3 && q < far && return reflected_zeta(s, q)
    total = 0.0
    while q < far
        total += q^-s
        q += 1
    end
    rest, factor = q / (s - 1) + 0.5, s / (2q)
    for k in 1:10
        rest += BERNOULLI[k] * factor
        factor *= (s + 2k - 1) * (s + 2k) / ((2k + 1) * (2k + 2) * q * q)
    end
    return total + rest * q^-s
end

# 2 Γ(t) / (2π)^t
reflection_factor(t::Float64) = t < 170 ? 2 * gamma(t) / (2π)^t : 2 * exp(loggamma(t) - t * log(2π))

# Well below s = 0 that formula's terms cancel, so Hurwitz's Fourier series is used, which holds for q up to 1.
function reflected_zeta(s::Float64, q::Float64)
    passed, waves = 0.0, 0.0
    while q > 1
        q -= 1
        passed += q^-s
    end
    for n in ceil(Int, EPS^(1 / (s - 1))):-1:1
        waves += sinpi(s / 2 + 2n * q) * n^(s - 1)
    end
    return reflection_factor(1 - s) * waves - passed
end

function zeta(s::Float64)
    s > 60 && return 1.0
    s == 1 && return NaN
    s > -0.01 && return zeta(s, 1.0)
    return iseven(s) ? 0.0 : reflection_factor(1 - s) * sinpi(s / 2) * zeta(1 - s, 1.0)
end

eta(s::Float64) = s == 1 ? log(2.0) : -expm1((1 - s) * log(2.0)) * zeta(s)

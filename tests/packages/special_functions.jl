# Each function against a closed form, or against an identity that ties it to others.
using SpecialFunctions

check(name, a, b) = println(name, " ", isapprox(a, b; rtol=1e-12))
check("erfinv", erf(erfinv(0.3)) + erfinv(erf(1.5)), 1.8)
check("erfcinv", erfc(erfcinv(1e-200)), 1e-200)
check("erfcx", erfcx(12), erfc(12) * exp(144))
check("dawson", dawson(7.5) * 2 / sqrt(pi) * exp(7.5^2), erfi(7.5))
check("gamma", gamma(0.5)^2 + abs2(gamma(0.5 + 2im)), pi + pi / cosh(2pi))
check("digamma", digamma(0.5), -MathConstants.γ - 2log(2))
check("trigamma", trigamma(1) + zeta(2) + zeta(-1), pi^2 / 3 - 1 / 12)
check("gamma_inc", gamma_inc(0.5, 0.25)[1] + gamma_inc(0.5, 4)[2], erf(0.5) + erfc(2))
check("beta_inc", beta_inc(2, 3, 0.4)[1] + beta(2, 3), 0.5248 + 1 / 12)
check("elliptic", 2ellipe(0.5) * ellipk(0.5) - ellipk(0.5)^2, pi / 2)
check("besselj", besselj(0.5, 7), sqrt(2 / 7pi) * sin(7))
for order in (0, 3, 1.3), x in (0.7, 9.0, 60.0)
    ordinary = besselj(order + 1, x) * bessely(order, x) - besselj(order, x) * bessely(order + 1, x)
    modified = besseli(order, x) * besselk(order + 1, x) + besseli(order + 1, x) * besselk(order, x)
    check("wronskians", ordinary + modified, (2 / pi + 1) / x)
end
println(gamma(5), " ", typeof(erfinv(0.5f0)), " ", try gamma(-1) catch e typeof(e) end)

# The values are mpmath's.
@assert erf(1.5 - 0.5im) ≈ 1.0076054862213704 - 0.041697093665554595im && erfi(0.1 + 0.2im) ≈ 0.10874686167958862 + 0.22488144533923798im
@assert sinint.([1, 9]) ≈ [0.946083070367183, 1.6650400758296025] && cosint.([1, 9]) ≈ [0.33740392290096816, 0.05534753133313361]
@assert loggamma(2, 800) ≈ -793.3141390529316 && gamma_inc_inv(1, 0.75, 0.25) ≈ log(4) && beta_inc_inv(2, 1, 0.25)[1] ≈ 0.5
@assert zeta(-200.5) ≈ -2.320000663352899e215 && zeta(-700) == 0 && zeta(-20.5, 2.5) ≈ -3964.3737248173998
@assert logbeta(1e15, 2.5) ≈ -86.06225811680379 && logabsbinomial(10^12, 5)[1] ≈ 133.3676138368507
@assert besselj(150.5, 2.5) ≈ 5.425694373714983e-250 && expint(30, 1e-20) ≈ 1 / 29

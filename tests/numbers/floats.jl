# Floats: exact mixed comparisons, special values, Float16, rounding and the elementary functions.
outcome(f) = try repr(f()) catch e string(nameof(typeof(e))) end

println((2^53 + 1 == 2.0^53, 2^53 + 1 > 2.0^53, typemax(Int) < 2.0^63, 16777217 == 16777216f0, 0.1f0 == 0.1, 1 // 3 > 1 / 3))
println((min(0.0, -0.0), max(-0.0, 0.0), max(NaN, 1), min(Inf, Inf), isless(-0.0, 0.0), isless(1, NaN), isequal(NaN, NaN32)))
println((false * NaN, true + -0.0, mod(-1.0, 3), rem(-4.5, 2), div(7.5, 2), modf(-2.5), sign(-0.0)))
println((eps(1.0), eps(0f0), nextfloat(1f0), prevfloat(0.0), nextfloat(1.0, -3), frexp(5e-324), ldexp(1.0, -1074), exponent(0.3)))
println((Float16(0.1), Float16(65519), Float16(65520), Float16(6e-8), Float16(2049), Float16(1) / 3, sqrt(Float16(2))))
println(all(bits -> (h = reinterpret(Float16, bits); isnan(h) || Float16(Float64(h)) === h), 0x0000:0x0013:0xffff))
println((round(2.5), round(-2.5, RoundNearestTiesAway), round(Int, 3.5), floor(Int32, -0.1), round(1234.567; digits=-2)))
println((round(pi; digits=3), round(0.00123456; sigdigits=2), ceil(1.21; digits=1), round(0.7; digits=2, base=2), Float32(pi, RoundDown)))
println((sinpi(1), sinpi(0.5), cospi(1.5), sinpi(-2.0), sind(30), cosd(90), tand(45), cbrt(27), hypot(3, 4f0), log(2, 8)))
println(all(x -> sinpi(x) ≈ sin(pi * x) && cospi(Float32(x)) ≈ cos(pi * Float32(x)^1.0), -1.987:0.05:2))
println((mod2pi(9pi / 4), rem2pi(7pi / 4, RoundNearest), evalpoly(2, (1, 2, 3)), 2pi * 1f0, pi * 1f0, pi > Float64(pi), ℯ^1))
println((1 + 1e-9 ≈ 1, isapprox(0, 1e-9; atol=1e-8), 0 ≈ 1e-300, isapprox(NaN, NaN; nans=true)))
println(outcome.((() -> sqrt(-1), () -> log(-1f0), () -> asin(2), () -> sin(Inf), () -> (-8)^(1 / 3), () -> round(Int, NaN))))
println(round.((sind(2^60 + 1), cosd(-(2^60) - 1), sind(-720)); digits=9))

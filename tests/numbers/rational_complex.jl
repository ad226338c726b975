# Rationals stay exact or throw; complex numbers keep their branch cuts and survive extreme sizes.
outcome(f) = try repr(f()) catch e string(nameof(typeof(e))) end
short(z) = round(z; digits=10)

println((6 // -4, 1 // 2 + 1 // 3, (2 // 3)^-2, 1 // 0 + 1, 3 // 4 * 2, mod(7 // 2, 1), round(5 // 2), fld(7 // 2, 1 // 3)))
println((Rational(0.75), rationalize(0.1), rationalize(pi; tol=1e-3), 1 // 2 == 0.5, typemax(Int) // 3 > typemax(Int) // 4))
println(outcome.((() -> 0 // 0, () -> typemax(Int) // 1 + 1, () -> Int(1 // 2), () -> Real(1 + im))))
println(((1 + 2im) * (3 - im), (1 + 2im) / (3 - 4im), inv(2im), im^3, (1 + im) // 2, abs(3 + 4im), typeof(1f0 + im)))
println((sqrt(-4 + 0im), sqrt(complex(-4, -0.0)), log(-1 + 0im), (1e308 + 1e308im) / (1e308 - 1e308im), cispi(0.5)))
println(short.((exp(1 + im), sin(1 + 2im), tanh(0.5 - im), asin(2 + 0im), acosh(-2 + im), atan(1 + 2im), (1 + im)^0.5, 2^im)))
println(((1 + 2im) / (1 + 2im), (2 + 4im) / (-1 - 2im), typeof((1 + 2im)^0.5f0), typeof((1f0 + 2im)^(1 + 2im))))

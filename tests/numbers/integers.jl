# Fixed-width integers: promotion, checked conversion, division in every mode, shifts and number theory.
outcome(f) = try repr(f()) catch e string(nameof(typeof(e))) end

println(typeof.((Int32(1) + 1, 0x01 + Int8(1), 0x01 * true, Int128(1) - 0x01, Int16(1) & 0x00000001)))
println((typemax(Int8) + Int8(1), -1 < typemax(UInt), -1 == typemax(UInt), 0x80 > Int8(-1), 300 % UInt8))
println(outcome.((() -> Int8(128), () -> UInt(-1), () -> Int(2.5), () -> Int(2.0^63), () -> Int(-2.0^63), () -> Bool(2))))
println(outcome.((() -> div(1, 0), () -> div(typemin(Int), -1), () -> rem(typemin(Int), -1), () -> mod(-7, 0x02))))
for x in (7, -7, 5), y in (2, -2)
    modes = (RoundToZero, RoundDown, RoundUp, RoundFromZero, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp)
    println((x, y), " ", [divrem(x, y, mode) for mode in modes], " ", (mod1(x, y), fld(x, y), cld(x, y)))
end
println((1 << 64, -8 >> 100, -8 >>> 60, 1 << -1, 4 >> -2, 0x81 << 1, true << 3, Int32(1) << Int32(31)))
println((count_ones(-1), leading_zeros(Int32(1)), trailing_zeros(0x00), bswap(0x01020304), bitreverse(0x0001), bitrotate(0x81, 1)))
println((gcd(12, -18), lcm(4, 6, 10), gcdx(240, 46), invmod(3, 11), powermod(2, 100, 1009), binomial(60, 30), binomial(-3, 2)))
println((isqrt(typemax(Int)), nextpow(2, 17), prevpow(3, 100), nextprod((2, 3), 100), factorial(20), ispow2(64)))
println((digits(255; base=16), digits(-12), ndigits(1000), ndigits(5; base=-2), 2^62, (-1)^-3, 2^-2))
println(outcome.((() -> Base.checked_mul(2^32, 2^31), () -> Base.checked_add(0xff, 0x01), () -> factorial(21), () -> 2^(1 - 2))))
println((mod1(3, UInt32(7)) - 5, fld1(0x03, 3), isapprox(typemin(Int), 0)))

# Floats print as the shortest text that reads back the same.
for x in (0.3, 2.0^-44, 5e-324, 1.7976931348623157e308, 9.999999e5, 1e6, 1e-4, 9.9e-5, 1e22, 1e23, -0.0, 2.0^63, NaN, -Inf)
    println(x, " ", repr(x; context=:compact => true), " ", Float32(x), " ", repr(Float32(x)), " ", repr(Float16(x)))
end
println(repr(999999.5; context=:compact => true), " ", repr(1234565.0; context=:compact => true))

function round_trips(T, U, count)
    bits = U(12345)
    all(1:count) do _
        bits = bits * (0x5851f42d4c957f2d % U) + U(1)
        x = reinterpret(T, bits)
        isnan(x) || parse(T, string(x)) === x
    end
end
println(round_trips(Float64, UInt64, 2000), round_trips(Float32, UInt32, 2000), round_trips(Float16, UInt16, 2000))

# Ranges: lengths, exact floating-point items, indexing and arithmetic.
outcome(f) = try repr(f()) catch e string(nameof(typeof(e))) end

println((5:2, 1:3:11, 10:-4:0, length(typemin(Int):2^62:typemax(Int)), length(Int8(-128):Int8(127)), 'a':2:'f'))
println(collect(0.1:0.1:0.7), collect(-0.3f0:0.1f0:0.1f0), collect(range(0, 1; length=4)), length(0:pi/8:pi))
println((range(-pi, pi, 5)[3], last(range(0.1, sqrt(2), 77)), range(1; step=0.5, length=3), range(; stop=5, length=3)))
println(((0:0.1:1)[4:2:8], (10:-2:0)[2:3], reverse(0x01:0x03), LinRange(0, 1, 5)[2], collect(logrange(1, 1000, 4))))
println(((1:3) .+ 1, 2 * (1:3), (1:3) / 2, -(1:3), (1:3) + (0:0.5:1), sum(1:100), sum(0:0.1:1), collect(1 .- (0x01:0x03))))
println((7 in 1:3:10, 0.3 in 0:0.1:1, 2.5 in 1:5, intersect(1:2:20, 1:3:20), intersect(1:5, 4:9), 1:3 == 1.0:3.0, extrema(9:-2:0)))
println(outcome.((() -> 1:0:5, () -> (1:3)[4], () -> range(0, 1, 1), () -> range(1), () -> maximum(1:0))))

# Unsigned and wide integers, as items, indices and lengths.
wide = UInt(3):UInt(7)
println(Int.(wide[5:-1:1]), collect((10:-1:1)[UInt(2):UInt(4)]), collect(float(reverse(wide))), prod(wide), sum(wide; dims=1))
println(collect((1:3) - (0x03:0x05)), collect((0x03:0x05) - (0x01:0x03)), prod(Int128(1):25))
println(collect(range(-1, 1; length=UInt(5))), (-3:0.5:9)[UInt(2)], collect((-3:0.5:9)[UInt(2):UInt(3)]))
println((range(2f0; step=pi, length=2), logrange(1, 1000, 4)))

# A real number of the program's own keeps all its parts.
struct Tagged <: Real
    x::Float64
    tag::Symbol
end
Base.:+(x::Float64, t::Tagged) = Tagged(x + t.x, t.tag)
Base.:+(t::Tagged, x::Float64) = x + t
Base.Float64(t::Tagged) = t.x
println(((0:0.5:1) .+ Tagged(1, :kept))[2])
println(outcome(() -> reverse(0x00:0xc8:0xc8)))

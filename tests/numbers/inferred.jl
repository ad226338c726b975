# The library's common calls have concrete inferred types, which kernels depend on.
function report(f, args...)
    inferred, actual = Core.return_type(f, Tuple{map(Core.Typeof, args)...}), Core.Typeof(f(args...))
    inferred === actual || println(f, args, " is inferred as ", inferred)
    return inferred === actual
end

const REALS = (true, Int32(3), 0x02, 5, Float16(0.5), 0.75f0, 1.5, 3 // 4)
const BINARY = (+, -, *, /, ^, div, mod, cld, ==, <, isless, min, hypot, atan, copysign, isapprox, promote, complex)
const UNARY = (abs, sign, inv, sqrt, exp, sinpi, sind, round, float, cis, x -> x^2, x -> x^-3, x -> 2pi * x,
               x -> ceil(Int32, x), x -> round(x; digits=2), x -> (x + im) / (x - im), x -> clamp(x, 0, 1.0f0))
const TUPLES = (reverse, sum, Base.front, Base.tail, t -> t[2:3], t -> map(+, t, t, t), t -> t == t, t -> 2 in t,
                t -> (t..., t...), t -> promote(t...), t -> convert(NTuple{5,Float32}, t), t -> ((a, b...) = t; b),
                t -> ntuple(i -> t[i], 5), t -> merge((a=t, b=1), (b=2.0, c=t)), t -> foldr(+, t), t -> maximum(t),
                t -> (sum ∘ reverse)(t), t -> NTuple{2,Float64}(t[1:2]), t -> Base.setindex(t, 1.0, 2))
const RANGES = (n -> 1:n, n -> n:-2:0, n -> 0:0.5:n, n -> range(0, 1; length=n), n -> range(n; step=2, length=3),
                n -> LinRange(0.0f0, 1.0f0, n), n -> Int32(1):Int32(n), Base.OneTo)
const OF_RANGES = (first, last, step, length, sum, reverse, r -> r[2], r -> r[1:2], r -> 2 in r, r -> 2r)

println(all([report(f, x, y) for f in BINARY, x in REALS, y in (Int32(2), 3, 1.5f0)]))
println(all([report(f, x) for f in UNARY, x in REALS]))
println(all([report(f, (1, 2.0, 3.0f0, Int32(4), 5)) for f in TUPLES]))
println(all([report(make, 4) & report(f, make(4)) for make in RANGES, f in OF_RANGES]))
println(report(rand) & report(randn, Float32) & report(rand, 1:6) & report(rand, Float32, 2, 3) & report(rand, [1.0]))

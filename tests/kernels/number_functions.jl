# The number library gives the same answers in a kernel as on the host, and NaN where the host throws.
using CUDA, SpecialFunctions

function apply!(f, results, xs)
    i = threadIdx().x
    results[i] = f(xs[i])
    return
end

function on_device(f, xs::Vector, R::Type)
    results = CuArray{R}(undef, length(xs))
    @cuda threads=length(xs) apply!(f, results, CuArray(xs))
    return Array(results)
end

integers(n) = (fld(n, 3), mod(n, Int32(-4)), n << 3, gcd(n, 12), n < 2.5, sum(i for i in n:3:20), range(0, 1, 15)[n+8])
reals(x) = (sinpi(x), cospi(x), x^5, x^-2, max(x, 0), mod(x, 2), Float16(x)^2, (x + im) / (2 - x * im), erfinv(x / 9))
sample(x) = (integers(round(Int32, x))..., reals(x)...)

xs = Float32[-7.25, 0.3, 4.5]
expected = sample.(xs)
println([all(map(isapprox, a, b)) for (a, b) in zip(on_device(sample, xs, eltype(expected)), expected)])
println(on_device(x -> (sqrt(x), log(x), asin(x), x^0.5f0), [-2.0f0], NTuple{4,Float32})[1])

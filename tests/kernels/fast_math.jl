# @fastmath takes a GPU's approximations, which stay near the accurate functions.
using CUDA

accurate(x) = sin(x) + cos(x) + tan(x) + exp(x) + exp10(x) + log(x) + log2(x) + log10(x) + x^1.5f0 + 3f0 / x + inv(x) + sum(sincos(x))
fast(x) = @fastmath sin(x) + cos(x) + tan(x) + exp(x) + exp10(x) + log(x) + log2(x) + log10(x) + x^1.5f0 + 3f0 / x + inv(x) + sum(sincos(x))

function apply!(out, xs)
    out[threadIdx().x] = fast(xs[threadIdx().x]) + CUDA.exp_fast(0.5f0)
    return
end

for T in (Float32, Float64)
    xs = T.(range(0.1, 1.2; length=64))
    out = CUDA.zeros(T, 64)
    @cuda threads=64 apply!(out, CuArray(xs))
    println(all(isapprox.(Array(out), accurate.(xs) .+ exp(0.5f0); rtol=1e-5)))
end

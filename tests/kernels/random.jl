# Random numbers repeat for a seed, and have the right distributions by a wide margin.
using CUDA, Random, Statistics

near(a, b) = abs(a - b) < 0.06 * max(1, abs(b))
moments(a, m, v) = (h = Float64.(Array(a)); near(mean(h), m) && near(var(h), v))

n = 20_000
CUDA.seed!(1)
u = CUDA.rand(n)
println(eltype(u), " ", moments(u, 1 / 2, 1 / 12), " ", moments(CUDA.randn(Float64, n; mean=3, stddev=2), 3, 4))
println(moments(CUDA.rand_poisson(n; lambda=3), 3, 3), " ", moments(CUDA.rand_poisson(n; lambda=400), 400, 400))
println(sort(unique(Array(rand!(CUDA.zeros(Int, n), 4:6)))))
CUDA.seed!(1)
println(Array(CUDA.rand(n)) == Array(u), " ", Array(CUDA.rand(n)) == Array(u))

function draw!(out, seed)
    seed > 0 && Random.seed!(seed)
    out[threadIdx().x] = rand() - rand(Float32)
    return
end

drawn(seed) = (out = CUDA.zeros(Float64, 64); @cuda threads=64 draw!(out, seed); Array(out))
println(allunique(drawn(0)), " ", drawn(0) == drawn(0), " ", drawn(5) == drawn(5), " ", drawn(5) == drawn(6))

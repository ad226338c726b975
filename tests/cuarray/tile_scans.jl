# The GPU's one-pass scan, on lines long enough for its tiles to post totals at two levels.
using CUDA
CUDA.ArrayOperations.ALWAYS_WIDE[] = true

counts = Int32.(mod.(1:200_001, 7))
println(Array(cumsum(CuArray(counts))) == cumsum(counts))
println(Array(cumsum(reshape(CuArray(counts), :, 3); dims=1)) == cumsum(reshape(counts, :, 3); dims=1))

# Composing maps x -> a * x + b does not commute, and an element does not fill its last word.
compose(f, g) = (g[1] * f[1], g[1] * f[2] + g[2], xor(f[3], g[3]))
maps = [((2i + 1) % UInt16, (i ÷ 3) % UInt16, i % UInt16) for i in 1:200_001]
println(Array(accumulate(compose, CuArray(maps); init=maps[5])) == accumulate(compose, maps; init=maps[5]))

# Later tiles do not wait for ever for one that threw.
counts[9000] = -1
try
    Array(accumulate((a, b) -> b < 0 ? throw(DomainError(b)) : a + b, CuArray(counts[1:20_000])))
catch e
    println(typeof(e.cause))
end

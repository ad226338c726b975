# Draws have the moments that their distributions claim, and summaries have their textbook values.
using CUDA, Distributions, Random, StatsBase

Random.seed!(1)
for d in (Normal(1, 2), Uniform(-1f0, 3f0), Exponential(2), LogNormal(0, 0.5), Bernoulli(0.3), Poisson(20), DiscreteUniform(1, 6))
    x = rand!(d, rand(d, 20_000))
    println(d, " ", eltype(x), " ", isapprox(mean(x), mean(d); rtol=0.05), " ", isapprox(std(x), std(d); rtol=0.05), " ",
            round.((pdf(d, 1), cdf(d, 1)); sigdigits=4))
end
println(round(quantile(Normal(), 0.975); digits=5), " ", median(Exponential()) == log(2), " ", try Normal(0, -1) catch e; e.msg end)

draw!(out, d) = (out[threadIdx().x] = rand(d); nothing)
out = CUDA.zeros(64)
@cuda threads=64 draw!(out, Uniform(2f0, 3f0))
println(all(x -> 2 <= x <= 3, Array(out)), " ", length(unique(Array(out))) > 32)

println(sample(1:5, 5; replace=false, ordered=true), sample([:a, :b], Weights([0, 1]), 2), sort(wsample(1:3, [1, 0, 9], 2; replace=false)))
x = [1, 2, 2, 4, 8]
println(sort(collect(countmap(x))), mode(x), counts(x, 1:4), mean(x, weights([1, 0, 0, 0, 1])), fit(Histogram, x, 0:4:8).weights)
println(round.([geomean(x), sem(x), iqr(x), mad(x), skewness(x), kurtosis(x), rmsd(x, reverse(x)), autocor(x, [1])[1]]; digits=4))

# Weights are never taken for data or edges, bins start at round decimals, and a far tail is not rounded away.
w = weights([0.5, 0.25, 0.25])
@assert fit(Histogram, [0, 1, 1], w; nbins=1).weights == [0.5, 0.5] && fit(Histogram, [0.1, 0.3, 0.4]; nbins=3).weights == [1, 0, 1, 1]
@assert all(f -> try f(1:3, w); false catch e; occursin("weighted", e.msg) end, (median, quantile, cov, cor))
@assert allunique(sample(1:10^15, 3; replace=false)) && isperm(sample(1:50, 50; replace=false))
@assert logpdf(Exponential(), 1000) == -1000 && ccdf(Exponential(), 50) == exp(-50) && cdf(Normal(1, 0), 1) == 1
@assert ccdf(Poisson(1), 40) ≈ sum(k -> pdf(Poisson(1), k), 41:60) && isfinite(logpdf(Poisson(1), 500) + logpdf(LogNormal(), 1e30))

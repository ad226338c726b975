"Statistics's functions, with weights, sampling, counting and histograms."
module StatsBase

using Random: AbstractRNG, default_rng
using Statistics

export mean, mean!, median, median!, std, var, cov, cor, quantile, quantile!, middle
export AbstractWeights, Weights, ProbabilityWeights, weights, pweights, sample, wsample, countmap, proportionmap, counts, mode
export geomean, harmmean, mean_and_std, mean_and_var, sem, percentile, iqr, mad, zscore, skewness, kurtosis, autocov, autocor
export msd, rmsd, meanad, maxad, fit, Histogram, midpoints

include("sampling.jl")
include("counting.jl")
include("summaries.jl")

end

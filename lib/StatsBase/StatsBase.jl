"Statistics's functions, with weights, sampling, counting and histograms."
module StatsBase

using Random: AbstractRNG, default_rng, randperm
using Statistics

export mean, mean!, median, median!, std, var, cov, cor, quantile, quantile!, middle
export AbstractWeights, Weights, ProbabilityWeights, weights, pweights, sample, wsample, countmap, proportionmap, counts, mode
export geomean, harmmean, mean_and_std, mean_and_var, sem, percentile, iqr, mad, zscore, skewness, kurtosis, autocov, autocor
export msd, rmsd, meanad, maxad, fit, Histogram, midpoints

## Weights and sampling

struct Weights{T<:Real,V<:AbstractVector{T}} <: AbstractVector{T}
    values::V
end

const AbstractWeights, ProbabilityWeights, weights, pweights = Weights, Weights, Weights, Weights

Base.size(w::Weights) = size(w.values)
Base.getindex(w::Weights, i::Int) = w.values[i]

function check_weights(items::AbstractArray, w::Weights)
    length(items) == length(w) || throw(DimensionMismatch("$(length(items)) items have $(length(w)) weights"))
    all(>=(0), w) && 0 < sum(w) < Inf || throw(ArgumentError("weights must not be negative, and must have a finite, positive sum"))
end

Statistics.mean(items::AbstractArray, w::Weights) = (check_weights(items, w); sum(vec(items) .* w) / sum(w))

function check_enough(available::Int, wanted::Integer)
    wanted <= available || throw(ArgumentError("cannot draw $wanted of $available items without replacement"))
end

function draws(rng::AbstractRNG, items::AbstractArray, ::Nothing, n::Integer, replace::Bool)
    replace && return rand(rng, 1:length(items), n)
    check_enough(length(items), n)
    return randperm(rng, length(items))[1:n]
end

function draws(rng::AbstractRNG, items::AbstractArray, w::Weights, n::Integer, replace::Bool)
    check_weights(items, w)
    totals = cumsum(w)
    replace && return Int[searchsortedfirst(totals, (1 - rand(rng)) * totals[end]) for _ in 1:n]
    check_enough(count(>(0), w), n)
    return sortperm([-log(1 - rand(rng)) / weight for weight in w])[1:n] # the first of these clocks to ring
end

function sample(rng::AbstractRNG, items::AbstractArray, w::Union{Weights,Nothing}, dims::Union{Integer,Dims};
                replace::Bool=true, ordered::Bool=false)
    chosen = draws(rng, items, w, prod(dims), replace)
    return reshape(items[ordered ? sort!(chosen) : chosen], dims)
end
sample(rng::AbstractRNG, items::AbstractArray, dims::Union{Integer,Dims}; options...) = sample(rng, items, nothing, dims; options...)
sample(rng::AbstractRNG, items::AbstractArray, w::Union{Weights,Nothing}=nothing) = only(sample(rng, items, w, 1))
sample(rng::AbstractRNG, w::Weights) = sample(rng, eachindex(w), w)
sample(items::AbstractArray, args...; options...) = sample(default_rng(), items, args...; options...)
wsample(items::AbstractArray, w::AbstractVector, dims...; options...) = sample(items, Weights(w), dims...; options...)

## Counting

function countmap(items)
    tally = Dict{eltype(items),Int}()
    foreach(item -> tally[item] = get(tally, item, 0) + 1, items)
    return tally
end

proportionmap(items) = Dict(item => n / length(items) for (item, n) in countmap(items))

function counts(items::AbstractArray{<:Integer}, levels::UnitRange=range(extrema(items)...))
    tally = countmap(items)
    return Int[get(tally, level, 0) for level in levels]
end

"The commonest item. Of several, the first to reach that count."
function mode(items)
    most, tally = maximum(values(countmap(items))), Dict{eltype(items),Int}()
    return first(item for item in items if (tally[item] = get(tally, item, 0) + 1) == most)
end

struct Histogram{E<:AbstractVector}
    edges::Tuple{E}
    weights::Vector{Int}
end

midpoints(edges::AbstractVector) = middle.(edges[1:end-1], edges[2:end])

# About `nbins` bins whose width is 1, 2 or 5 times a power of ten.
function round_edges(values::AbstractVector, nbins::Integer)
    low, high = extrema(values)
    rough = high > low ? (high - low) / nbins : 1.0
    power = 10.0^floor(log10(rough))
    width = power * (rough <= 1.1power ? 1 : rough <= 2.2power ? 2 : rough <= 5.5power ? 5 : 10)
    return width .* (floor(low / width):floor(high / width)+1)
end

"Count the values between each two edges. A bin holds its left edge."
function fit(::Type{Histogram}, values::AbstractVector, edges::AbstractVector)
    return Histogram((edges,), counts(Int[searchsortedlast(edges, x) for x in values], 1:length(edges)-1))
end
fit(::Type{Histogram}, values::AbstractVector; nbins::Integer=ceil(Int, log2(length(values))) + 1) =
    fit(Histogram, values, round_edges(values, nbins))

## Summaries

geomean(x) = exp(mean(log, x))
harmmean(x) = inv(mean(inv, x))
mean_and_std(x; options...) = (mean(x), std(x; options...))
mean_and_var(x; options...) = (mean(x), var(x; options...))
sem(x) = sqrt(var(x) / length(x))
percentile(x, p) = quantile(x, p ./ 100)
iqr(x) = quantile(x, 0.75) - quantile(x, 0.25)
zscore(x::AbstractArray, μ=mean(x), σ=std(x)) = (x .- μ) ./ σ

const NORMAL_QUARTILE = 0.6744897501960817
mad(x; center=median(x), normalize::Bool=true) = median(abs.(x .- center)) / (normalize ? NORMAL_QUARTILE : 1)

moment(x, k::Integer, μ=mean(x)) = mean(value -> (value - μ)^k, x)
skewness(x) = moment(x, 3) / moment(x, 2)^1.5
kurtosis(x) = moment(x, 4) / moment(x, 2)^2 - 3

default_lags(n::Int) = 0:min(n - 1, round(Int, 10log10(n)))

function autocov(x::AbstractVector, lags::AbstractVector{<:Integer}=default_lags(length(x)); demean::Bool=true)
    all(lag -> 0 <= lag < length(x), lags) || throw(ArgumentError("a lag must be less than the number of values"))
    z = demean ? x .- mean(x) : x
    return [sum(z[1:end-lag] .* z[1+lag:end]) / length(x) for lag in lags]
end
autocor(x::AbstractVector, lags...; options...) = autocov(x, lags...; options...) ./ only(autocov(x, [0]; options...))

msd(a::AbstractArray, b::AbstractArray) = mean(abs2, a - b)
rmsd(a::AbstractArray, b::AbstractArray) = sqrt(msd(a, b))
meanad(a::AbstractArray, b::AbstractArray) = mean(abs, a - b)
maxad(a::AbstractArray, b::AbstractArray) = maximum(abs, a - b)

end

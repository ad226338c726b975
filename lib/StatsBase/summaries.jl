# Means, spreads, moments and distances.

geomean(x) = exp(mean(log, x))
harmmean(x) = inv(mean(inv, x))
mean_and_std(x; corrected::Bool=true) = (mean(x), std(x; corrected))
mean_and_var(x; corrected::Bool=true) = (mean(x), var(x; corrected))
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

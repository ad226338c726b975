"The commonest distributions of one variable. Each is plain bits, so a kernel can draw from it too."
module Distributions

import Base: rand, rand!
import Statistics: mean, median, quantile, std, var
using Random: AbstractRNG, SamplerTrivial, poisson, randexp
using SpecialFunctions: erfc, erfcinv, gamma_inc, loggamma

export Distribution, UnivariateDistribution, Normal, Uniform, Exponential, LogNormal, Bernoulli, DiscreteUniform, Poisson
export params, pdf, logpdf, cdf, ccdf, mean, median, quantile, std, var

"A distribution of values of type `T`."
abstract type Distribution{T} end
const UnivariateDistribution = Distribution

Base.eltype(::Type{<:Distribution{T}}) where {T} = T
Base.broadcastable(d::Distribution) = Ref(d)
rand(rng::AbstractRNG, sampler::SamplerTrivial{<:Distribution}) = draw(rng, sampler[])
rand!(d::Distribution, a::AbstractArray) = rand!(a, d)
rand!(rng::AbstractRNG, d::Distribution, a::AbstractArray) = rand!(rng, a, d)

params(d::Distribution) = ntuple(i -> getfield(d, i), Val(nfields(d)))
std(d::Distribution) = sqrt(var(d))
median(d::Distribution) = quantile(d, 1 // 2)

# A distribution with a long tail has its own, since these would round to nothing there.
logpdf(d::Distribution, x::Real) = log(pdf(d, x))
ccdf(d::Distribution, x::Real) = 1 - cdf(d, x)

function Base.show(io::IO, d::Distribution)
    print(io, typeof(d), '(', join(("$name=$(repr(getfield(d, name)))" for name in fieldnames(typeof(d))), ", "), ')')
end

# Declares a distribution whose fields are floats of one type and must satisfy `condition`.
macro distribution(name, Value, defaults, condition)
    fields = [default.args[1] for default in defaults.args]
    return esc(quote
        struct $name{T<:AbstractFloat} <: Distribution{$Value}
            $((:($field::T) for field in fields)...)
        end
        function $name($((Expr(:kw, :($(default.args[1])::Real), default.args[2]) for default in defaults.args)...))
            $condition || throw(DomainError(($(fields...),), $("$name needs $condition")))
            return $name{float(Base.promote_typeof($(fields...)))}($(fields...))
        end
    end)
end

@distribution Normal T (μ=0, σ=1) σ >= 0
draw(rng::AbstractRNG, d::Normal{T}) where {T} = d.μ + d.σ * randn(rng, T)
mean(d::Normal) = d.μ
var(d::Normal) = d.σ^2
std(d::Normal) = d.σ
logpdf(d::Normal{T}, x::Real) where {T} = d.σ == 0 ? log(pdf(d, x)) : -(((x - d.μ) / d.σ)^2 + log(2T(π))) / 2 - log(d.σ)
pdf(d::Normal{T}, x::Real) where {T} = d.σ == 0 ? (x == d.μ) * inv(d.σ) : exp(-((x - d.μ) / d.σ)^2 / 2) / (d.σ * sqrt(2T(π)))
cdf(d::Normal{T}, x::Real) where {T} = d.σ == 0 ? T(x >= d.μ) : erfc((d.μ - x) / (d.σ * sqrt(T(2)))) / 2
ccdf(d::Normal{T}, x::Real) where {T} = d.σ == 0 ? T(x < d.μ) : cdf(Normal(-d.μ, d.σ), -x)
quantile(d::Normal{T}, p::Real) where {T} = d.μ - d.σ * sqrt(T(2)) * erfcinv(2p * one(T))

@distribution Uniform T (a=0, b=1) a < b
draw(rng::AbstractRNG, d::Uniform{T}) where {T} = quantile(d, rand(rng, T))
mean(d::Uniform) = (d.a + d.b) / 2
var(d::Uniform) = (d.b - d.a)^2 / 12
pdf(d::Uniform, x::Real) = (d.a <= x <= d.b) / (d.b - d.a)
cdf(d::Uniform, x::Real) = clamp((x - d.a) / (d.b - d.a), 0, 1)
quantile(d::Uniform, p::Real) = d.a + p * (d.b - d.a)

@distribution Exponential T (θ=1,) θ > 0
draw(rng::AbstractRNG, d::Exponential{T}) where {T} = d.θ * randexp(rng, T)
mean(d::Exponential) = d.θ
var(d::Exponential) = d.θ^2
logpdf(d::Exponential, x::Real) = log(oftype(d.θ, !(x < 0))) - max(x, 0) / d.θ - log(d.θ)
pdf(d::Exponential, x::Real) = (x >= 0) * exp(-x / d.θ) / d.θ
ccdf(d::Exponential, x::Real) = exp(-max(x, 0) / d.θ)
cdf(d::Exponential, x::Real) = -expm1(-max(x, 0) / d.θ)
quantile(d::Exponential, p::Real) = -d.θ * log1p(-p)

@distribution LogNormal T (μ=0, σ=1) σ >= 0
draw(rng::AbstractRNG, d::LogNormal) = exp(draw(rng, Normal(d.μ, d.σ)))
mean(d::LogNormal) = exp(d.μ + d.σ^2 / 2)
var(d::LogNormal) = expm1(d.σ^2) * mean(d)^2
pdf(d::LogNormal, x::Real) = x > 0 ? pdf(Normal(d.μ, d.σ), log(x)) / x : zero(x / d.σ)
logpdf(d::LogNormal, x::Real) = x > 0 ? logpdf(Normal(d.μ, d.σ), log(x)) - log(x) : log(pdf(d, x))
ccdf(d::LogNormal, x::Real) = ccdf(Normal(d.μ, d.σ), log(max(x, 0)))
cdf(d::LogNormal, x::Real) = cdf(Normal(d.μ, d.σ), log(max(x, 0)))
quantile(d::LogNormal, p::Real) = exp(quantile(Normal(d.μ, d.σ), p))

@distribution Bernoulli Bool (p=0.5,) 0 <= p <= 1
draw(rng::AbstractRNG, d::Bernoulli{T}) where {T} = rand(rng, T) < d.p
mean(d::Bernoulli) = d.p
var(d::Bernoulli) = d.p * (1 - d.p)
pdf(d::Bernoulli, x::Real) = (x == 1) * d.p + (x == 0) * (1 - d.p)
cdf(d::Bernoulli, x::Real) = x >= 1 ? one(d.p) : (x >= 0) * (1 - d.p)

@distribution Poisson Int (λ=1,) λ >= 0
draw(rng::AbstractRNG, d::Poisson) = poisson(rng, Float64(d.λ))
mean(d::Poisson) = d.λ
var(d::Poisson) = d.λ
pdf(d::Poisson, k::Real) = exp(logpdf(d, k))
logpdf(d::Poisson, k::Real) = k == 0 ? -d.λ : k > 0 && isinteger(k) ? k * log(d.λ) - d.λ - loggamma(k + one(d.λ)) : log(zero(d.λ))
ccdf(d::Poisson, x::Real) = poisson_tails(d.λ, x)[1]
cdf(d::Poisson, x::Real) = poisson_tails(d.λ, x)[2]
poisson_tails(λ::T, x::Real) where {T} = x < 0 ? (one(T), zero(T)) : x == Inf ? (zero(T), one(T)) : gamma_inc(T(floor(x) + 1), λ)

struct DiscreteUniform <: Distribution{Int}
    a::Int
    b::Int
    DiscreteUniform(a::Integer=0, b::Integer=1) = a <= b ? new(a, b) : throw(DomainError((a, b), "DiscreteUniform needs a <= b"))
end

draw(rng::AbstractRNG, d::DiscreteUniform) = rand(rng, d.a:d.b)
mean(d::DiscreteUniform) = (d.a + d.b) / 2
var(d::DiscreteUniform) = (length(d.a:d.b)^2 - 1) / 12
pdf(d::DiscreteUniform, x::Real) = (x in d.a:d.b) / length(d.a:d.b)
cdf(d::DiscreteUniform, x::Real) = clamp((floor(x) - d.a + 1) / length(d.a:d.b), 0, 1)

end

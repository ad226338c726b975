# Weights, and drawing items at random.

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

# These would otherwise take the weights for the data, for probabilities or for a second variable.
for f in (:median, :quantile, :cov, :cor), Data in (AbstractVector, AbstractMatrix)
    @eval Statistics.$f(::$Data, ::Weights; _...) = error($("Kiln's StatsBase has no weighted `$f`"))
end

function check_enough(available::Int, wanted::Integer)
    wanted <= available || throw(ArgumentError("cannot draw $wanted of $available items without replacement"))
end

function draws(rng::AbstractRNG, items::AbstractArray, ::Nothing, n::Integer, replace::Bool)
    replace && return rand(rng, 1:length(items), n)
    check_enough(length(items), n)
    moved = Dict{Int,Int}() # the start of a shuffle, which stores only what it has swapped
    return map(1:n) do i
        j = rand(rng, i:length(items))
        drawn, moved[j] = get(moved, j, j), get(moved, i, i)
        drawn
    end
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

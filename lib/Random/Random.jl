# The generators that Base defines, and random orders, subsequences, strings and counts.
module Random

import Base: AbstractRNG, Xoshiro, MersenneTwister, RandomDevice, TaskLocalRNG, Sampler, SamplerType, SamplerTrivial,
    SamplerSimple, Repetition, gentype, default_rng, seed!, rand, rand!, randn, randn!, randexp, randexp!

export AbstractRNG, Xoshiro, MersenneTwister, RandomDevice, TaskLocalRNG, rand!, randn!, randexp, randexp!,
    shuffle, shuffle!, randperm, randperm!, randcycle, randcycle!, randsubseq, randsubseq!, randstring, bitrand

const GLOBAL_RNG = default_rng()

function shuffle!(rng::AbstractRNG, a::AbstractArray)
    for i in lastindex(a):-1:firstindex(a)+1
        j = rand(rng, firstindex(a):i)
        a[i], a[j] = a[j], a[i]
    end
    return a
end

shuffle(rng::AbstractRNG, a::AbstractArray) = shuffle!(rng, copyto!(similar(a), a))
shuffle(rng::AbstractRNG, t::NTuple{N,Any}) where {N} = t[randperm(rng, N)]

randperm!(rng::AbstractRNG, a::AbstractArray{<:Integer}) = shuffle!(rng, copyto!(a, 1:length(a)))
randperm(rng::AbstractRNG, n::T) where {T<:Integer} = randperm!(rng, Vector{T}(undef, n))

# Sattolo's shuffle: no item may stay in place, which leaves a single cycle.
function randcycle!(rng::AbstractRNG, a::AbstractArray{<:Integer})
    copyto!(a, 1:length(a))
    for i in length(a):-1:2
        j = rand(rng, 1:i-1)
        a[i], a[j] = a[j], a[i]
    end
    return a
end

randcycle(rng::AbstractRNG, n::T) where {T<:Integer} = randcycle!(rng, Vector{T}(undef, n))

function randsubseq!(rng::AbstractRNG, kept::AbstractVector, a::AbstractArray, p::Real)
    0 <= p <= 1 || throw(ArgumentError("probability $p not in [0,1]"))
    empty!(kept)
    for x in a
        rand(rng) < p && push!(kept, x)
    end
    return kept
end

randsubseq(rng::AbstractRNG, a::AbstractArray{T}, p::Real) where {T} = randsubseq!(rng, T[], a, p)

const ALPHANUMERIC = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

randstring(rng::AbstractRNG, n::Integer=8) = randstring(rng, ALPHANUMERIC, n)
randstring(rng::AbstractRNG, characters, n::Integer=8) = String(rand(rng, characters, n))

bitrand(rng::AbstractRNG, dims::Dims) = rand!(rng, falses(dims))
bitrand(rng::AbstractRNG, dims::Integer...) = rand!(rng, falses(dims...))

# Each takes the default generator when it is given none.
for f in (:shuffle, :shuffle!, :randperm, :randperm!, :randcycle, :randcycle!, :randsubseq, :randsubseq!, :randstring,
          :bitrand)
    @eval function $f(args...)
        !isempty(args) && args[1] isa AbstractRNG && throw(MethodError($f, args))
        return $f(default_rng(), args...)
    end
end

# A program's generator says with this which draws are native to it. Kiln never asks, since it builds all on UInt64.
function rng_native_52 end

# The samplers of any of these types.
SamplerUnion(types::Type...) = Union{(SamplerType{T} for T in types)...}

# A Poisson number, for CUDA and Distributions. Counts arrivals if there are few.
# Otherwise this is Hörmann's transformed rejection.
function poisson(rng::AbstractRNG, lambda::Float64)
    if lambda < 10
        count, time = 0, randexp(rng)
        while time < lambda
            count, time = count + 1, time + randexp(rng)
        end
        return count
    end
    b = 0.931 + 2.53 * sqrt(lambda)
    a = 0.02483 * b - 0.059
    while true
        u, v = rand(rng) - 0.5, rand(rng)
        edge = 0.5 - abs(u)
        k = floor((2a / edge + b) * u + lambda + 0.43)
        bound = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / edge^2 + b)
        0 <= k < 2.0^40 && log(bound) <= k * log(lambda) - lambda - Core.math(:lgamma, k + 1) && return unsafe_trunc(Int, k)
    end
end

end

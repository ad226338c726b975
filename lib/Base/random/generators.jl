# The sources of random bits. A generator needs one method: rand(rng, ::SamplerType{UInt64}).

abstract type AbstractRNG end

Broadcast.broadcastable(rng::AbstractRNG) = Ref(rng)

# Something to draw from, made ready for drawing. SamplerType{T} draws a T.
abstract type Sampler{E} end
struct SamplerType{T} <: Sampler{T} end

const Seed = Union{Integer,AbstractString,AbstractVector{<:Integer}}

# SplitMix64's output function, which spreads each bit of `x` over the whole word.
function mix_bits(x::UInt64)
    x = xor(x, x >> 30) * 0xbf58476d1ce4e5b9
    x = xor(x, x >> 27) * 0x94d049bb133111eb
    return xor(x, x >> 31)
end

# Word `k` of the state that a seed stands for.
state_word(seed::UInt64, k::Int) = mix_bits(seed + (k % UInt64) * 0x9e3779b97f4a7c15)

seed_word(::Nothing) = rand(RandomDevice(), UInt64)
seed_word(seed::Integer) = mix_bits(xor(seed % UInt64, mix_bits((seed >> 64) % UInt64)))
seed_word(seed::AbstractString) = seed_word(codeunits(seed))

function seed_word(seed::AbstractVector{<:Integer})
    return foldl((word, part) -> state_word(xor(word, seed_word(part)), 1), seed; init=UInt64(1))
end

# The operating system's entropy.
struct RandomDevice <: AbstractRNG end

function rand(::RandomDevice, ::SamplerType{UInt64})
    word = Ref(UInt64(0))
    ccall(:getentropy, Cint, (Ptr{UInt64}, Csize_t), word, 8) == 0 || error("the system gave no random bytes")
    return word[]
end

seed!(rng::RandomDevice, ::Nothing=nothing) = rng

# Blackman and Vigna's xoshiro256++.
mutable struct Xoshiro <: AbstractRNG
    s0::UInt64
    s1::UInt64
    s2::UInt64
    s3::UInt64
end
Xoshiro(seed::Union{Seed,Nothing}=nothing) = seed!(Xoshiro(0, 0, 0, 0), seed)

function seed!(rng::Xoshiro, seed::Union{Seed,Nothing}=nothing)
    word = seed_word(seed)
    rng.s0, rng.s1, rng.s2, rng.s3 = state_word(word, 1), state_word(word, 2), state_word(word, 3), state_word(word, 4)
    return rng
end

# The next word, and the state after it.
@inline function xoshiro_step((s0, s1, s2, s3)::NTuple{4,UInt64})
    a, b = xor(s2, s0), xor(s3, s1)
    return bitrotate(s0 + s3, 23) + s0, (xor(s0, b), xor(s1, a), xor(a, shl_int(s1, 17)), bitrotate(b, 45))
end

@inline function rand(rng::Xoshiro, ::SamplerType{UInt64})
    word, (rng.s0, rng.s1, rng.s2, rng.s3) = xoshiro_step(state_of(rng))
    return word
end

state_of(rng::Xoshiro) = (rng.s0, rng.s1, rng.s2, rng.s3)

# The generator that `rand()` uses. Tasks share it, and it is seeded when it is first used.
struct TaskLocalRNG <: AbstractRNG end
default_rng() = TaskLocalRNG()

const DEFAULT_STATE = Xoshiro(0, 0, 0, 0)

@inline function default_state()
    iszero(DEFAULT_STATE.s0 | DEFAULT_STATE.s1) && seed_default_state()
    return DEFAULT_STATE
end
@noinline seed_default_state() = (seed!(DEFAULT_STATE); nothing)

rand(::TaskLocalRNG, bits::SamplerType{UInt64}) = rand(default_state(), bits)
seed!(rng::TaskLocalRNG, seed::Union{Seed,Nothing}=nothing) = (seed!(DEFAULT_STATE, seed); rng)
seed!(seed::Union{Seed,Nothing}=nothing) = seed!(default_rng(), seed)
state_of(::TaskLocalRNG) = state_of(default_state())

const AnyXoshiro = Union{Xoshiro,TaskLocalRNG}

copy(rng::AnyXoshiro) = Xoshiro(state_of(rng)...)
(==)(a::AnyXoshiro, b::AnyXoshiro) = state_of(a) == state_of(b)

function copy!(destination::AnyXoshiro, source::AnyXoshiro)
    rng = destination isa Xoshiro ? destination : DEFAULT_STATE
    rng.s0, rng.s1, rng.s2, rng.s3 = state_of(source)
    return destination
end

# Matsumoto and Nishimura's MT19937-64.
mutable struct MersenneTwister <: AbstractRNG
    words::Vector{UInt64}
    used::Int
    seed::Int128 # plain bits, so that a parallel loop may make generators
end
MersenneTwister(seed::Union{Seed,Nothing}=nothing) = seed!(MersenneTwister(Vector{UInt64}(undef, 312), 0, 0), seed)

function seed!(rng::MersenneTwister, seed::Union{Seed,Nothing}=nothing)
    rng.seed = (seed isa Integer ? seed : seed_word(seed)) % Int128
    word = seed_word(rng.seed)
    for k in 1:312
        rng.words[k] = state_word(word, k)
    end
    rng.used = 312
    return rng
end

@noinline function twist!(words::Vector{UInt64})
    for k in 1:312
        x = (words[k] & 0xffffffff80000000) | (words[k%312+1] & 0x000000007fffffff)
        words[k] = xor(words[(k+155)%312+1], x >> 1, isodd(x) * 0xb5026f5aa96619e9)
    end
end

@inline function rand(rng::MersenneTwister, ::SamplerType{UInt64})
    if rng.used == 312
        twist!(rng.words)
        rng.used = 0
    end
    x = rng.words[rng.used+=1]
    x = xor(x, (x >> 29) & 0x5555555555555555)
    x = xor(x, (x << 17) & 0x71d67fffeda60000)
    x = xor(x, (x << 37) & 0xfff7eee000000000)
    return xor(x, x >> 43)
end

copy(rng::MersenneTwister) = MersenneTwister(copy(rng.words), rng.used, rng.seed)
show(io::IO, rng::MersenneTwister) = show_call(io, "MersenneTwister", rng.seed)
(==)(a::MersenneTwister, b::MersenneTwister) = a.used == b.used && a.words == b.words

function copy!(destination::MersenneTwister, source::MersenneTwister)
    destination.words, destination.used, destination.seed = copy(source.words), source.used, source.seed
    return destination
end

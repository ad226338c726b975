# Arrays of random numbers. An element depends only on the seed, on how many arrays came before, and on its index, so
# a seed gives the same numbers on every device.

"""
    CUDA.RNG([seed])

A generator that fills arrays on the device.
"""
mutable struct RNG <: Base.AbstractRNG
    seed::UInt64
    counter::Int # -1 until it is seeded
end

RNG(seed::Union{Integer,Nothing}=nothing) = RNG(Base.seed_word(seed), 0)

const DEFAULT_RNG = RNG(0, -1)

default_rng() = DEFAULT_RNG.counter < 0 ? Base.seed!(DEFAULT_RNG) : DEFAULT_RNG

Base.seed!(rng::RNG, seed::Union{Integer,Nothing}=nothing) = (rng.seed = Base.seed_word(seed); rng.counter = 0; rng)
Base.copy(rng::RNG) = RNG(rng.seed, rng.counter)
next_key(rng::RNG) = stream_start(rng.seed, rng.counter += 1)
Base.rand(rng::RNG, ::Base.SamplerType{UInt64}) = next_key(rng)

"Seed `CUDA.rand` and its kin, and `rand()` in the kernels that are launched from now on."
function seed!(seed::Union{Integer,Nothing}=nothing)
    Base.seed!(DEFAULT_RNG, seed)
    @native devices_seed(all_devices()::Handle, next_key(DEFAULT_RNG)::UInt64)::Cvoid
end

function draw_kernel!(draw, a::AbstractArray, key::UInt64)
    i = item_index()
    i <= length(a) || return
    set_random_state(stream_start(key, i))
    @inbounds a[i] = draw(Base.default_rng())
    return
end

# Any generator will do, since it only supplies the key.
function fill_randomly!(draw, rng::Base.AbstractRNG, a::AbstractArray)
    launch_over(length(a), draw_kernel!, draw, a, Base.rand(rng, UInt64))
    return a
end

Base.fill_with_draws!(draw, rng::Base.AbstractRNG, a::AnyCuArray) =
    fill_randomly!(draw, rng isa Base.TaskLocalRNG ? default_rng() : rng, a)

Base.rand(rng::RNG, x, dims::Dims) = Base.rand!(rng, CuArray{x isa Type ? x : Base.gentype(x)}(undef, dims), x)
Base.randn(rng::RNG, ::Type{T}, dims::Dims) where {T} = Base.randn!(rng, CuArray{T}(undef, dims))

const rand! = Base.rand!
const randn! = Base.randn!

rand_logn!(a::AnyCuArray{T}; mean::Real=0, stddev::Real=1) where {T<:AbstractFloat} =
    let mean = T(mean), stddev = T(stddev)
        fill_randomly!(rng -> exp(mean + stddev * Base.randn(rng, typeof(mean))), default_rng(), a)
    end

function normal!(a::AnyCuArray{T}; mean::Number=0, stddev::Number=1) where {T}
    mean == 0 && stddev == 1 && return randn!(a)
    return let mean = T(mean), stddev = T(stddev)
        fill_randomly!(rng -> mean + stddev * Base.randn(rng, typeof(mean)), default_rng(), a)
    end
end

function rand_poisson!(a::AnyCuArray{<:Integer}; lambda::Real=1)
    0 <= lambda < 2^31 || throw(ArgumentError("lambda must be from 0 to 2^31, not $lambda"))
    return fill_randomly!(Base.Fix2(Random.poisson, Float64(lambda)), default_rng(), a)
end

for (name, filler, Default) in ((:rand, :rand!, Float32), (:randn, :normal!, Float32), (:rand_logn, :rand_logn!, Float32),
                                (:rand_poisson, :rand_poisson!, Cuint))
    @eval begin
        $name(::Type{T}, dims::Sizes; options...) where {T} = $filler(CuArray{T}(undef, dims); options...)
        $name(::Type{T}, n::Integer, dims::Integer...; options...) where {T} = $name(T, (n, dims...); options...)
        $name(dims::Sizes; options...) = $name($Default, dims; options...)
        $name(n::Integer, dims::Integer...; options...) = $name($Default, (n, dims...); options...)
        $name(::Type{T}=$Default; options...) where {T} = Array($name(T, 1; options...))[1]
    end
end

@device rand(::Type{T}=Float32) where {T} = Base.rand(T)
@device randn(::Type{T}=Float32) where {T} = Base.randn(T)

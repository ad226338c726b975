# Random numbers in kernels. Each thread has a SplitMix64 generator, which starts at a hash of the launch's seed and
# the thread's place in the grid. Base builds every distribution on its 64 bits.

const GOLDEN_STEP = 0x9e3779b97f4a7c15

@inline stream_start(seed::UInt64, number::Int) = Base.mix_bits(Base.mix_bits(seed + GOLDEN_STEP) + (number % UInt64) * GOLDEN_STEP)
@inline set_random_state(state::UInt64) = Core.device_call(:set_state, Nothing, state)
@inline grid_offset() = block_offset() * threads_in_block() + thread_offset()

@device @inline function Base.rand(::Base.TaskLocalRNG, ::Base.SamplerType{UInt64})
    state = Core.device_call(:state, UInt64)  # zero until the first draw
    state = (state == 0 ? stream_start(Core.device_call(:seed, UInt64), grid_offset()) : state) + GOLDEN_STEP
    set_random_state(state)
    return Base.mix_bits(state)
end

# Threads that give the same seed still draw different numbers.
@device @inline function Base.seed!(rng::Base.TaskLocalRNG, seed::Integer, counter::Integer=0)
    set_random_state(stream_start(Base.mix_bits(seed % UInt64) + counter % UInt64, grid_offset()))
    return rng
end

@device @inline Base.seed!(seed::Integer, counter::Integer) = Base.seed!(Base.default_rng(), seed, counter)

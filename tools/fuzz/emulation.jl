# Runs a kernel on the host, thread by thread, and under Kiln checks that the device gives the same.

module Emulation

export thread_index, block_index, block_size, grid_size, barrier, shared_tile, tally!, shuffle_xor, shuffle_down,
       compare_launches

const HAS_DEVICE = haskey(ENV, "KILN_BACKEND")
const MAX_THREADS = 128
const Coordinates = NamedTuple{(:x, :y, :z),NTuple{3,Int32}}

struct Emulated
    thread::Coordinates
    block::Coordinates
    size::Coordinates
    grid::Coordinates
    tile::Vector{Int}
end

thread_index(at::Emulated) = at.thread
block_index(at::Emulated) = at.block
block_size(at::Emulated) = at.size
grid_size(at::Emulated) = at.grid
barrier(::Emulated) = yield() # tasks take turns in order, so all others reach their next barrier first
shared_tile(at::Emulated) = at.tile
tally!(::Emulated, counts, i, x) = counts[i] += x
shuffle_xor(at::Emulated, x, mask) = shuffle(at, x, lane -> lane ⊻ mask)
shuffle_down(at::Emulated, x, by) = shuffle(at, x, lane -> lane % 32 + by < 32 ? lane + by : lane)

function shuffle(at, x, source)
    at.tile[at.thread.x] = x
    yield()
    x = at.tile[source(at.thread.x - 1) + 1]
    yield()
    return x
end

points(dims) = [Coordinates(Int32.((x, y, z))) for x in 1:dims[1], y in 1:dims[2], z in 1:dims[3]]

# Gives the names of the exceptions that threads threw.
function emulate(kernel, blocks, threads, args, has_barriers)
    thrown = Set{Symbol}()
    thread_points, block_points = points(threads), points(blocks)
    for block in block_points
        tile = zeros(Int, MAX_THREADS)
        run_thread(thread) =
            try
                kernel(Emulated(thread, block, thread_points[end], block_points[end], tile), args...)
            catch e
                push!(thrown, nameof(typeof(e)))
            end
        has_barriers ? foreach(wait, [@async run_thread(t) for t in thread_points]) : foreach(run_thread, thread_points)
    end
    return thrown
end

if HAS_DEVICE
    using CUDA
    include("device.jl")
end

mutable struct Dice
    state::UInt64
end

function roll(dice, choices)
    dice.state = dice.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return choices[Int(dice.state >> 40) % length(choices) + 1]
end

# Some grids are long enough for blocks to be fused, and for one thread to stand for several.
function launch_shape(dice, layout)
    layout == :warps && return (roll(dice, 1:2), 1, 1), (roll(dice, (32, 64)), 1, 1)
    if layout == :line
        threads = roll(dice, (1, 7, 16, 32, 33, 64))
        return (roll(dice, threads < 33 ? (1, 2, 5, 9) : (1:3)), 1, 1), (threads, 1, 1)
    end
    depth() = layout == :solid ? roll(dice, 1:2) : 1
    blocks = (roll(dice, 1:2), roll(dice, layout == :solid ? (1:2) : (1, 2, 5)), depth())
    return blocks, (roll(dice, (1, 3, 8, 16)), roll(dice, 1:3), depth())
end

# Sizes are near the number of threads, so that guards and bounds checks matter.
function arguments(dice, blocks, threads)
    near(count) = max(1, count + roll(dice, (0, 0, 0, -1, 1, -5, 3)))
    extent = blocks .* threads
    n = roll(dice, (near(prod(extent)), near(prod(extent)), near(prod(extent) ÷ 2), 2prod(extent) + 1))
    padded() = max(1, n + roll(dice, (0, 0, 0, 0, 0, 1, 2, -1)))
    written = (zeros(Int, padded()), zeros(Float32, near.(extent)), zeros(Int, near(prod(extent)), 4),
               zeros(Int, padded()), zeros(Int32, 5))
    read = (Int32[7i % 23 - 5 for i in 1:padded()], Float32[i % 13 / 4 - 1 for i in 1:padded()],
            [3i - j for i in 1:near(extent[1]), j in 1:near(extent[2] + 1)])
    return (written..., read..., n, roll(dice, 0:4))
end

digest(arrays) = foldl((h, x) -> 31h + (x isa Integer ? x : isnan(x) ? 1 : reinterpret(Int32, x)),
                       Iterators.flatten(arrays); init=0)

function compare_launches(kernel, seed, layout, has_barriers)
    dice = Dice(seed)
    for _ in 1:3
        blocks, threads = launch_shape(dice, layout)
        args = arguments(dice, blocks, threads)
        expected = deepcopy(args)
        thrown = emulate(kernel, blocks, threads, expected, has_barriers)
        println(blocks, threads, ' ', isempty(thrown) ? digest(expected[1:5]) : "throws")
        HAS_DEVICE && check_device(kernel, blocks, threads, args, expected, thrown)
    end
end

end

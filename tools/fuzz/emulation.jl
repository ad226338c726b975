# Runs a kernel on the host, thread by thread, and under Kiln checks that the device gives the same.

module Emulation

export thread_index, block_index, block_size, grid_size, barrier, barrier_count, shared_tile, dynamic_tile, tally!,
       raise!, shuffle_xor, shuffle_down, shuffle_up, shuffle_from, ballot, compare_launches

const HAS_DEVICE = haskey(ENV, "KILN_BACKEND")
const MAX_THREADS = 128
const Coordinates = NamedTuple{(:x, :y, :z),NTuple{3,Int32}}

struct Emulated
    thread::Coordinates
    block::Coordinates
    size::Coordinates
    grid::Coordinates
    tile::Vector{Int}
    sent::Vector{Int} # by each thread, to a shuffle or a vote
end

thread_index(at::Emulated) = at.thread
block_index(at::Emulated) = at.block
block_size(at::Emulated) = at.size
grid_size(at::Emulated) = at.grid
barrier(::Emulated) = yield() # tasks take turns in order, so all others reach their next barrier first
shared_tile(at::Emulated) = at.tile
dynamic_tile(at::Emulated) = at.tile
tally!(::Emulated, counts, i, x) = counts[i] += x
raise!(::Emulated, counts, i, x) = counts[i] = max(counts[i], x)

shuffle_xor(at::Emulated, x, mask) = shuffle(at, x, lane -> lane ⊻ mask)
shuffle_down(at::Emulated, x, by) = shuffle(at, x, lane -> lane + by < 32 ? lane + by : lane)
shuffle_up(at::Emulated, x, by) = shuffle(at, x, lane -> lane >= by ? lane - by : lane)
shuffle_from(at::Emulated, x, source) = shuffle(at, x, _ -> source - 1)
shuffle(at, x, source) = exchange(warp -> warp[source((at.thread.x - 1) % 32) + 1], at, x, own_warp(at))
ballot(at::Emulated, x) = exchange(warp -> UInt32(evalpoly(2, warp)), at, x, own_warp(at))
barrier_count(at::Emulated, x) = exchange(Int32 ∘ sum, at, x, 1:MAX_THREADS)

own_warp(at) = (at.thread.x - 1) ÷ 32 * 32 .+ (1:32)

# Applies `f` to what the threads in `group` send. The block has one dimension, and none of its threads has returned.
function exchange(f, at, x, group)
    at.sent[at.thread.x] = x
    yield()
    result = f(view(at.sent, group))
    yield()
    return result
end

points(dims) = [Coordinates(Int32.((x, y, z))) for x in 1:dims[1], y in 1:dims[2], z in 1:dims[3]]

# What must be the same of an exception on the host and on a device.
essence(e) = nameof(typeof(e))
essence(e::BoundsError) = e.i isa Tuple{Vararg{Integer}} ? (:BoundsError, Int.(e.i)...) : :BoundsError

# Gives the essence of each exception, by the thread and block that threw it.
function emulate(kernel, blocks, threads, args, has_barriers)
    thrown = Dict()
    thread_points, block_points = points(threads), points(blocks)
    for block in block_points
        tile, sent = zeros(Int, MAX_THREADS), zeros(Int, MAX_THREADS)
        run_thread(thread) =
            try
                kernel(Emulated(thread, block, thread_points[end], block_points[end], tile, sent), args...)
            catch e
                thrown[Int.(values(thread)), Int.(values(block))] = essence(e)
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
Base.broadcastable(dice::Dice) = Ref(dice)

function roll(dice, choices)
    dice.state = dice.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return choices[Int(dice.state >> 40) % length(choices) + 1]
end

# The sizes that each axis may have, of a block and of the grid. It takes 16 blocks for each core before the CPU fuses
# them. On a GPU one thread stands for several along x, or along y if the grid has 16 rows.
const LAYOUTS = (warps=(((32, 64), 1, 1), (1:2, 1, 1)),
                 few=(((1, 3, 4), 1, 1), (1:2, 1, 1)),
                 line=(((1, 7, 16, 32, 33, 64), 1, 1), ((1, 2, 3, 5), 1, 1)),
                 long=(((1, 2, 3, 4, 7), 1, 1), ((9, 16, 19, 26, 35), 1, 1)),
                 wide=(((48, 100, 128), 1, 1), (1:2, 1, 1)),
                 broad=(((36, 50), 1:2, 1), (1:2, 1:2, 1)),
                 plane=(((1, 3, 8, 16), 1:3, 1), (1:2, (1, 2, 5), 1)),
                 flat=((2:3, 1:2, 1), ((5, 9, 17), 2:4, 1)),
                 tall=(((1, 3, 8), 1:4, 1), (1:2, (5, 16, 17, 19), 1)),
                 solid=(((1, 3, 8, 16), 1:3, 1:2), (1:2, 1:2, 1:2)))

const FAR = (0, 1, -1, 3, 2^15, 2^30, 2^31 - 40, 2^31 - 1, 2^31, -2^31, 40 - 2^31, 2^32 - 9, 2^32, typemax(Int) - 40)

# Sizes are near the number of threads, so that guards and bounds checks matter.
function arrays_for(dice, extent, n)
    padded() = max(1, n + roll(dice, (0, 0, 0, 0, 0, 1, 2, -1)))
    line = zeros(Int, padded())
    twin = roll(dice, (line, collect(1:length(line))))
    written = (line, zeros(Float32, near.(dice, extent)), zeros(Int, near(dice, prod(extent)), 4),
               zeros(Int, padded()), zeros(Int32, 6), twin)
    read = (Int32[7i % 23 - 5 for i in 1:padded()], Float32[i % 13 / 4 - 1 for i in 1:padded()],
            [3i - j for i in 1:near(dice, extent[1]), j in 1:near(dice, extent[2] + 1)])
    return (written..., read...)
end

near(dice, count) = max(1, count + roll(dice, (0, 0, 0, -1, 1, -5, 3)))

function arguments(dice, extent)
    threads = prod(extent)
    n = roll(dice, (near(dice, threads), near(dice, threads), near(dice, threads ÷ 2), 2threads + 1, 3threads + 2))
    return (arrays_for(dice, extent, n)..., n, roll(dice, 0:4), roll(dice, FAR))
end

as_window(x) = x isa AbstractArray ? view(x, map(n -> 1:n, size(x))...) : x
upside_down(x) = x isa AbstractArray ? view(x, size(x, 1):-1:1, Base.tail(axes(x))...) : x

digest(arrays) = foldl((h, x) -> 31h + (x isa Integer ? x : isnan(x) ? 1 : reinterpret(Int32, x)),
                       Iterators.flatten(arrays); init=0)

# Later launches often keep the shape, so that they meet a variant that was made for other arguments.
function compare_launches(kernel, seed, layout, has_barriers)
    dice = Dice(seed)
    wrap = roll(dice, (identity, identity, identity, identity, as_window, upside_down))
    shape(part) = map(choices -> roll(dice, choices), LAYOUTS[layout][part])
    threads, blocks = shape(1), shape(2)
    for _ in 1:4
        args = arguments(dice, blocks .* threads)
        expected = deepcopy(args)
        thrown = emulate(kernel, blocks, threads, map(wrap, expected), has_barriers)
        println(blocks, threads, ' ', isempty(thrown) ? digest(expected[1:6]) : "throws")
        HAS_DEVICE && check_device(kernel, blocks, threads, wrap, args, expected, thrown)
        threads = roll(dice, 1:4) == 1 ? shape(1) : threads
        blocks = roll(dice, 1:2) == 1 ? shape(2) : blocks
    end
end

end

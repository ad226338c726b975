# A stable sort for orders that compare machine numbers, a byte at a time from the lowest.
#
# Each pass moves every tile's items to their places, which needs the number of each digit in all earlier tiles.

const DIGITS = 256
const MachineInteger = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64}

# An unsigned number that sorts as `x` does under `order`, or `nothing` if there is no such number.
radix_key(order, x) = nothing
@inline radix_key(::Base.Order.ForwardOrdering, x::MachineInteger) = xor(x, typemin(x)) % unsigned(typeof(x))
@inline radix_key(::Base.Order.ForwardOrdering, x::Bool) = UInt8(x)
@inline radix_key(order::Base.Order.By, x) = radix_key(order.order, order.by(x))

for (Float, Bits) in ((Float16, Int16), (Float32, Int32), (Float64, Int64))
    @eval @inline function radix_key(::Base.Order.ForwardOrdering, x::$Float)
        bits = reinterpret($Bits, x)
        key = xor(bits, (bits >> (8 * sizeof(x) - 1)) | typemin(bits)) % unsigned($Bits)
        return ifelse(isnan(x), typemax(key), key)
    end
end

@inline function radix_key(order::Base.Order.ReverseOrdering, x)
    key = radix_key(order.fwd, x)
    return key === nothing ? nothing : ~key
end

struct Digit{Order}
    order::Order
    shift::UInt32
end

Adapt.adapt_structure(to, digit::Digit) = Digit(Adapt.adapt(to, digit.order), digit.shift)
@inline (digit::Digit)(x) = Int(Core.shr_int(radix_key(digit.order, x), digit.shift) % UInt8)

## Loops. A pass first counts the digits of every tile, and scans the counts.

const LOOP_TILE = 4 * TASK

@inline loop_tile(items) = (block_position()*LOOP_TILE+1):min((block_position() + 1) * LOOP_TILE, length(items))

function count_digits_loop!(counts, items, digit::Digit)
    column = DIGITS * block_position()
    for d in 1:DIGITS
        @inbounds counts[column+d] = 0
    end
    for i in loop_tile(items)
        @inbounds counts[column+digit(items[i])+1] += UInt32(1)
    end
end

# Where a tile's items with some digit start. `ends` has the running counts along the tiles for each digit, and
# `lower` the number of all items with a lower digit.
@inline digit_start(ends, digit::Int, lower::UInt32) =
    block_position() == 0 ? lower : lower + @inbounds ends[digit+1+DIGITS*(block_position()-1)]
@inline digit_total(ends, digit::Int) = @inbounds ends[length(ends)-DIGITS+digit+1]

function scatter_loop!(dest, items, digit::Digit, ends)
    next = CuStaticSharedArray(UInt32, DIGITS)
    lower = UInt32(0)
    for d in 0:(DIGITS-1)
        @inbounds next[d+1] = digit_start(ends, d, lower)
        lower += digit_total(ends, d)
    end
    @inbounds for i in loop_tile(items)
        x = items[i]
        dest[next[digit(x)+1]+=UInt32(1)] = x
    end
end

function radix_pass_in_loops!(dest, items, digit::Digit)
    tiles = cld(length(items), LOOP_TILE)
    counts, ends = CuArray{UInt32}(undef, DIGITS * tiles), CuArray{UInt32}(undef, DIGITS * tiles)
    @cuda blocks=tiles count_digits_loop!(counts, items, digit)
    scan_lines!(ends, Fold{UInt32}(+, tree_of(identity, counts)), NoInit(), Lines(DIGITS, tiles, 1))
    @cuda blocks=tiles scatter_loop!(dest, items, digit, ends)
    return nothing
end

## Wide. A block has one thread for each digit. All bytes are counted at the start, and tiles post their counts.

const WARPS = BLOCK ÷ 32

# As many as shared memory holds: the larger a tile, the longer the runs that it writes.
items_per_thread(::Type{T}) where {T} = sizeof(T) <= 4 ? 32 : sizeof(T) <= 8 ? 16 : 8
wide_tile(::Type{T}) where {T} = BLOCK * items_per_thread(T)

# A warp holds a consecutive part of the tile, 32 items to a round.
@inline function tile_position(::Type{T}, round::Int) where {T}
    t = thread_position()
    return (t & -32) * items_per_thread(T) + (round - 1) * 32 + (t & 31)
end

@inline function load_items(items::AbstractArray{T}, tile::Int) where {T}
    start = tile * wide_tile(T)
    count = small(min(wide_tile(T), length(items) - start))
    rounds = Val(items_per_thread(T))
    count == wide_tile(T) && return ntuple(round -> @inbounds(items[start+tile_position(T, round)+1]), rounds), count
    return ntuple(round -> @inbounds(items[start+min(tile_position(T, round) + 1, count)]), rounds), count
end

function count_digits_wide!(totals, items::AbstractArray{T}, order, ::Val{Bytes}) where {T,Bytes}
    tally, t = CuStaticSharedArray(UInt32, DIGITS * Bytes), thread_position()
    unrolled(byte -> (@inbounds tally[(byte-1)*DIGITS+t+1] = 0), Val(Bytes))
    sync_threads()
    for tile in block_position():Int(gridDim().x):(cld(length(items), wide_tile(T))-1)
        mine, count = load_items(items, tile)
        unrolled(Val(items_per_thread(T))) do round
            tile_position(T, round) < count && unrolled(Val(Bytes)) do byte
                place = (byte - 1) * DIGITS + Digit(order, UInt32(8byte - 8))(mine[round])
                CUDA.atomic_add!(pointer(tally, place + 1), UInt32(1))
            end
            nothing
        end
    end
    sync_threads()
    unrolled(byte -> CUDA.atomic_add!(pointer(totals, (byte - 1) * DIGITS + t + 1), @inbounds tally[(byte-1)*DIGITS+t+1]), Val(Bytes))
end

# After its first word, the board has one for each tile and digit: first the tile's own count, then the running total.
const RUNNING = UInt64(2) << 32

@inline count_address(board, tile::Int) = board.address + 8 * (1 + tile * DIGITS + thread_position())
@inline post_count!(board, tile::Int, mark::UInt64, count::UInt32) = Core.atomic!(:xchg, count_address(board, tile), mark | count)

# How many items of earlier tiles have this thread's digit. Several words are read at once, since each takes long.
@inline function count_before(board, tile::Int)
    total, left, polls = UInt32(0), tile, UInt32(0)
    while left > 0
        total, left = add_posted(total, left, words_before(board, left))
        is_hopeless(polls += UInt32(1)) && break
    end
    return total
end

@inline words_before(board, tile::Int) = ntuple(k -> Core.atomic!(:load, count_address(board, max(tile - k, 0)), UInt64(0)), Val(8))

@inline add_posted(total::UInt32, left::Int, ::Tuple{}) = (total, left)
@inline function add_posted(total::UInt32, left::Int, words::Tuple)
    words[1] < POSTED && return total, left
    total += words[1] % UInt32
    return words[1] >= RUNNING ? (total, 0) : add_posted(total, left - 1, tail(words))
end

# The lanes whose digit is the same as this one's.
@inline lanes_with(digit::Int) = (&)(ntuple(bit -> lanes_agreeing(digit % UInt32 & (UInt32(1) << (bit - 1))), Val(8))...)

# The lanes in which `bit` is zero just as it is here, or nonzero. From the plain form NVRTC makes each test twice.
@inline function lanes_agreeing(bit::UInt32)
    CUDA.targets_gpu() && return Core.device_asm(
        "{ .reg .pred clear; setp.eq.u32 clear, %1, 0; vote.sync.ballot.b32 %0, !clear, -1; @clear not.b32 %0, %0; }", "=r,r", UInt32, bit)
    votes = vote_ballot_sync(0xffffffff, bit != 0)
    return ifelse(bit != 0, votes, ~votes)
end

# How many of the warp's items so far have this digit. `tally` keeps those counts, for each warp.
@inline function rank_in_warp!(tally, digit::Int)
    t = thread_position()
    slot, peers = (t >> 5) * DIGITS + digit + 1, lanes_with(digit)
    ahead = count_ones(peers & (Core.shl_int(UInt32(1), t & 31) - UInt32(1))) % UInt32
    earlier = @inbounds tally[slot]
    sync_warp()
    ahead == 0 && (@inbounds tally[slot] = earlier + count_ones(peers) % UInt32)
    sync_warp()
    return earlier + ahead
end

# Turns each warp's tally into where its items of each digit start in the sorted tile. Gives the tile's count of this
# thread's digit, and the shift from its start there to its start in the whole array. One scan does both sums: the tile's
# in the low half of a word, the array's in the high.
@inline function place_digits!(tally, totals, board, tile::Int)
    sums = CuStaticSharedArray(UInt64, DIGITS)
    d = thread_position()
    in_tile = +(ntuple(warp -> @inbounds(tally[(warp-1)*DIGITS+d+1]), Val(WARPS))...)
    post_count!(board, tile, tile == 0 ? RUNNING : POSTED, in_tile)
    own = UInt64(in_tile) | UInt64(@inbounds totals[d+1]) << 32
    @inbounds sums[d+1] = own
    scan_block!(+, sums, DIGITS)
    lower = @inbounds sums[d+1] - own
    start = lower % UInt32
    shift = (lower >> 32) % UInt32 - start
    @inbounds for warp in 0:(WARPS-1)
        count = tally[warp*DIGITS+d+1]
        tally[warp*DIGITS+d+1] = start
        start += count
    end
    return in_tile, shift
end

# The tile is sorted in shared memory first, so that neighbouring threads write neighbouring places. Positions past
# the end get the last digit, and so stay at the end.
function scatter_wide!(dest, items::AbstractArray{T}, digit::Digit, totals, board) where {T}
    sorted = CuStaticSharedArray(T, wide_tile(T))
    tally, shifts = CuStaticSharedArray(UInt32, WARPS * DIGITS), CuStaticSharedArray(UInt32, DIGITS)
    t, rounds = thread_position(), Val(items_per_thread(T))
    tile = take_tile!(board)
    mine, count = load_items(items, tile)
    digits = ntuple(round -> ifelse(tile_position(T, round) < count, digit(mine[round]) % UInt32, UInt32(DIGITS - 1)), rounds)
    unrolled(warp -> (@inbounds tally[(warp-1)*DIGITS+t+1] = 0), Val(WARPS))
    sync_threads()
    digit_of(round) = Int(digits[round])
    ranks = ntuple(round -> rank_in_warp!(tally, digit_of(round)), rounds)
    sync_threads()
    in_tile, shift = place_digits!(tally, totals, board, tile)
    sync_threads()
    unrolled(round -> (@inbounds sorted[Int(tally[(t>>5)*DIGITS+digit_of(round)+1] + ranks[round])+1] = mine[round]), rounds)
    before = count_before(board, tile)
    post_count!(board, tile, RUNNING, before + in_tile)
    @inbounds shifts[t+1] = shift + before
    sync_threads()
    unrolled(rounds) do round
        position = t + (round - 1) * BLOCK
        x = @inbounds sorted[position+1]
        position < count && (@inbounds dest[Int(shifts[digit(x)+1] + position % UInt32)+1] = x)
        nothing
    end
end

function digit_totals(items::CuVector{T}, order, ::Val{Bytes}) where {T,Bytes}
    totals, blocks = CUDA.zeros(UInt32, DIGITS, Bytes), min(cld(length(items), wide_tile(T)), FULL_GRID ÷ 2)
    @cuda threads=BLOCK blocks=blocks count_digits_wide!(totals, items, order, Val(Bytes))
    return totals
end

function radix_pass_wide!(dest, items::CuVector{T}, digit::Digit, totals) where {T}
    tiles = cld(length(items), wide_tile(T))
    board = CUDA.zeros(UInt64, 1 + DIGITS * tiles)
    @cuda threads=BLOCK blocks=tiles maxthreads=BLOCK blocks_per_sm=2 scatter_wide!(dest, items, digit, totals, board)
    return nothing
end

## The passes

# The type of the keys, if a radix sort can order these items and is worth its passes; otherwise `nothing`.
function radix_key_type(items::CuVector{T}, order) where {T}
    LARGE <= length(items) <= typemax(UInt32) && sizeof(T) <= 16 || return nothing
    Key = kernel_result(radix_key, Tuple{kernel_type(order),T})
    return isconcretetype(Key) && Key <: Unsigned ? Key : nothing
end

# Gives the items of `source` in order, in `space` or in a new array. `space` may be `source`.
function radix_sort!(space::CuVector{T}, source::CuVector{T}, order, ::Type{Key}) where {T,Key}
    totals = is_wide() ? digit_totals(source, order, Val(sizeof(Key))) : nothing
    items, dest = source, similar(space)
    for byte in 0:(sizeof(Key)-1)
        digit = Digit(order, UInt32(8byte))
        is_wide() ? radix_pass_wide!(dest, items, digit, view(totals, :, byte + 1)) : radix_pass_in_loops!(dest, items, digit)
        items, dest = dest, byte == 0 ? space : items
    end
    return items
end

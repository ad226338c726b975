# A stable sort for orders that compare machine numbers, a byte at a time from the lowest.
#
# Each pass counts the digits of every tile, scans the counts, and moves each tile's items to their places.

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

# Where a tile's items with some digit start. `ends` has the running counts along the tiles for each digit, and
# `lower` the number of all items with a lower digit.
@inline digit_start(ends, digit::Int, lower::UInt32) =
    block_position() == 0 ? lower : lower + @inbounds ends[digit+1+DIGITS*(block_position()-1)]
@inline digit_total(ends, digit::Int) = @inbounds ends[length(ends)-DIGITS+digit+1]

## Loops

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

## Wide. A block has one thread for each digit.

const WARPS = BLOCK ÷ 32

items_per_thread(::Type{T}) where {T} = sizeof(T) <= 4 ? 16 : sizeof(T) <= 8 ? 8 : 4
wide_tile(::Type{T}) where {T} = BLOCK * items_per_thread(T)

# A warp holds a consecutive part of the tile, 32 items to a round.
@inline function tile_position(::Type{T}, round::Int) where {T}
    t = thread_position()
    return (t & -32) * items_per_thread(T) + (round - 1) * 32 + (t & 31)
end

@inline function load_items(items::AbstractArray{T}) where {T}
    start = block_position() * wide_tile(T)
    count = small(min(wide_tile(T), length(items) - start))
    rounds = Val(items_per_thread(T))
    count == wide_tile(T) && return ntuple(round -> @inbounds(items[start+tile_position(T, round)+1]), rounds), count
    return ntuple(round -> @inbounds(items[start+min(tile_position(T, round) + 1, count)]), rounds), count
end

function count_digits_wide!(counts, items::AbstractArray{T}, digit::Digit) where {T}
    tally = CuStaticSharedArray(UInt32, DIGITS)
    t = thread_position()
    @inbounds tally[t+1] = 0
    mine, count = load_items(items)
    sync_threads()
    unrolled(Val(items_per_thread(T))) do round
        tile_position(T, round) < count && CUDA.atomic_add!(pointer(tally, digit(mine[round]) + 1), UInt32(1))
        nothing
    end
    sync_threads()
    @inbounds counts[DIGITS*block_position()+t+1] = tally[t+1]
end

# The lanes whose digit is the same as this one's.
@inline lanes_with(digit::Int) = (&)(ntuple(bit -> lanes_agreeing(digit % UInt32 & (UInt32(1) << (bit - 1))), Val(8))...)

# The lanes in which `bit` is zero just as it is here, or nonzero. From the plain form NVRTC makes each test twice.
@inline function lanes_agreeing(bit::UInt32)
    Core.target() === :cuda && return Core.device_asm(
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

# Turns each warp's tally into where its items of each digit start in the sorted tile, and finds the `shifts` from
# there to the whole array. One scan does both sums: the tile's in the low half of a word, the array's in the high.
@inline function place_digits!(tally, shifts, ends)
    sums = CuStaticSharedArray(UInt64, DIGITS)
    d = thread_position()
    counts = ntuple(warp -> @inbounds(tally[(warp-1)*DIGITS+d+1]), Val(WARPS))
    own = UInt64(+(counts...)) | UInt64(digit_total(ends, d)) << 32
    @inbounds sums[d+1] = own
    scan_block!(+, sums, DIGITS)
    lower = @inbounds sums[d+1] - own
    start = lower % UInt32
    @inbounds shifts[d+1] = digit_start(ends, d, (lower >> 32) % UInt32) - start
    @inbounds for warp in 0:(WARPS-1)
        count = tally[warp*DIGITS+d+1]
        tally[warp*DIGITS+d+1] = start
        start += count
    end
end

# The tile is sorted in shared memory first, so that neighbouring threads write neighbouring places. Positions past
# the end get the last digit, and so stay at the end.
function scatter_wide!(dest, items::AbstractArray{T}, digit::Digit, ends) where {T}
    sorted = CuStaticSharedArray(T, wide_tile(T))
    tally, shifts = CuStaticSharedArray(UInt32, WARPS * DIGITS), CuStaticSharedArray(UInt32, DIGITS)
    t, rounds = thread_position(), Val(items_per_thread(T))
    mine, count = load_items(items)
    digits = ntuple(round -> ifelse(tile_position(T, round) < count, digit(mine[round]) % UInt32, UInt32(DIGITS - 1)), rounds)
    unrolled(warp -> (@inbounds tally[(warp-1)*DIGITS+t+1] = 0), Val(WARPS))
    sync_threads()
    digit_of(round) = Int(digits[round])
    ranks = ntuple(round -> rank_in_warp!(tally, digit_of(round)), rounds)
    sync_threads()
    place_digits!(tally, shifts, ends)
    sync_threads()
    unrolled(round -> (@inbounds sorted[Int(tally[(t>>5)*DIGITS+digit_of(round)+1] + ranks[round])+1] = mine[round]), rounds)
    sync_threads()
    unrolled(rounds) do round
        position = t + (round - 1) * BLOCK
        x = @inbounds sorted[position+1]
        position < count && (@inbounds dest[Int(shifts[digit(x)+1] + position % UInt32)+1] = x)
        nothing
    end
end

## The passes

# The type of the keys, if a radix sort can order these items and is worth its passes; otherwise `nothing`.
function radix_key_type(items::CuVector{T}, order) where {T}
    LARGE <= length(items) <= typemax(UInt32) && sizeof(T) <= 16 || return nothing
    Key = kernel_result(radix_key, Tuple{kernel_type(order),T})
    return isconcretetype(Key) && Key <: Unsigned ? Key : nothing
end

# Gives the sorted items, in `items` or in a new array.
function radix_sort!(items::CuVector{T}, order, ::Type{Key}) where {T,Key}
    tiles = cld(length(items), is_wide() ? wide_tile(T) : LOOP_TILE)
    spare, counts, ends = similar(items), CuArray{UInt32}(undef, DIGITS * tiles), CuArray{UInt32}(undef, DIGITS * tiles)
    for byte in 0:(sizeof(Key)-1)
        digit = Digit(order, UInt32(8byte))
        if is_wide()
            @cuda threads=BLOCK blocks=tiles count_digits_wide!(counts, items, digit)
        else
            @cuda blocks=tiles count_digits_loop!(counts, items, digit)
        end
        scan_lines!(ends, Fold{UInt32}(+, tree_of(identity, counts)), NoInit(), Lines(DIGITS, tiles, 1))
        if is_wide()
            @cuda threads=BLOCK blocks=tiles maxthreads=BLOCK blocks_per_sm=4 scatter_wide!(spare, items, digit, ends)
        else
            @cuda blocks=tiles scatter_loop!(spare, items, digit, ends)
        end
        items, spare = spare, items
    end
    return items
end

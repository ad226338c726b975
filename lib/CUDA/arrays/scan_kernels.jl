# Scanning each chunk of each line, given what comes before it.
#
# `carries` holds the running total at the end of each chunk. A chunk is scanned by itself and its carry is applied
# to each result, so that small floating-point terms are not lost against a large total.

# What precedes a chunk, if anything does.
struct Carry{T}
    exists::Bool
    value::T
end

@inline function carry_into(fold::Fold{T}, init, carries, cut::Chunked, i::Int, chunk::Int, k::Int) where {T}
    chunk > 0 && return Carry{T}(true, @inbounds carries[linear_index(cut.chunks, i, chunk - 1, k)])
    init isa NoInit || return Carry{T}(true, convert(T, init))
    return Carry{T}(false, term(fold, chunk_start(cut, i, chunk, k)))
end

@inline carried(fold::Fold, carry::Carry, value) = carry.exists ? combine(fold, carry.value, value) : value

function scan_each!(dest, fold::Fold, init, carries, cut::Chunked)
    position = global_position()
    position < length(cut.chunks) && scan_chunk!(dest, fold, init, carries, cut, position)
    return nothing
end

@inline function scan_chunk!(dest, fold::Fold, init, carries, cut::Chunked, position::Int)
    i, chunk, k = locate_chunk(cut, position, cut.lines.before)
    carry = carry_into(fold, init, carries, cut, i, chunk, k)
    at, step, later = chunk_start(cut, i, chunk, k), cut.lines.before, chunk_length(cut, chunk) - 1
    acc = term(fold, at)
    @inbounds dest[at] = carried(fold, carry, acc)
    for _ in 1:(later>>2)
        acc = scan_four!(dest, fold, carry, acc, at, step)
        at += 4step
    end
    for _ in 1:(later&3)
        at += step
        acc = combine(fold, acc, term(fold, at))
        @inbounds dest[at] = carried(fold, carry, acc)
    end
end

# Only one operation in four waits for the running total.
@inline function scan_four!(dest, fold::Fold, carry::Carry, acc, at::Int, step::Int)
    a = term(fold, at + step)
    b = combine(fold, a, term(fold, at + 2step))
    c = combine(fold, b, term(fold, at + 3step))
    d = combine(fold, c, term(fold, at + 4step))
    base = carried(fold, carry, acc)
    unrolled(j -> (@inbounds dest[at+j*step] = combine(fold, base, (a, b, c, d)[j])), Val(4))
    return combine(fold, acc, d)
end

# Row by row, for lines that lie side by side.
function scan_strips!(dest, fold::Fold{T}, init, carries, cut::Chunked) where {T}
    totals = CuStaticSharedArray(T, STRIP)
    foreach_strip(cut) do i, width, chunk, k
        start = chunk_start(cut, i, chunk, k) - 1
        for x in 1:width
            carry = carry_into(fold, init, carries, cut, i + x - 1, chunk, k)
            @inbounds dest[start+x] = totals[x] = carried(fold, carry, term(fold, start + x))
        end
        for row in 1:(chunk_length(cut, chunk)-1)
            at = start + row * cut.lines.before
            @simd ivdep for x in 1:width
                @inbounds dest[at+x] = totals[x] = combine(fold, totals[x], term(fold, at + x))
            end
        end
    end
end

## Wide, for long contiguous lines

# Odd, so that the threads' runs start in different banks of shared memory.
run_length(::Type{T}) where {T} = sizeof(T) <= 4 ? 15 : sizeof(T) <= 8 ? 7 : sizeof(T) <= 32 ? 3 : 1
tile_length(::Type{T}) where {T} = BLOCK * run_length(T)

# Turns the first `count` of a block's `values` into running totals. Each step doubles the length of the finished
# spans, by applying the last total of one to all of the next; the first five stay within a warp.
@inline function scan_block!(op::Op, values, count::Int) where {Op}
    t = thread_position()
    unrolled(Val(8)) do step
        span = 1 << (step - 1)
        span < 32 ? sync_warp() : sync_threads()
        if (t & span != 0) & (t < count)
            @inbounds values[t+1] = op(values[t&-span], values[t+1])
        end
        nothing
    end
    sync_threads()
end

# Scans `count` terms in place: each thread its own run, and the block the runs' totals.
@inline function scan_tile!(fold::Fold{T}, carry::Carry, tile, totals, count::Int) where {T}
    t = thread_position()
    low, mine = t * run_length(T), count - t * run_length(T)
    if mine > 0
        acc = @inbounds tile[low+1]
        for j in 2:run_length(T)
            j <= mine && (@inbounds tile[low+j] = acc = combine(fold, acc, tile[low+j]))
        end
        @inbounds totals[t+1] = acc
    end
    scan_block!((a, b) -> combine(fold, a, b), totals, small(cld(count, run_length(T))))
    mine > 0 && (t > 0 || carry.exists) || return
    before = t > 0 ? carried(fold, carry, @inbounds totals[t]) : carry.value
    for j in 1:run_length(T)
        j <= mine && (@inbounds tile[low+j] = combine(fold, before, tile[low+j]))
    end
end

# Calls `body` with each position of this thread's in a tile. A full tile has no tests, so its accesses overlap.
@inline function foreach_of_tile(body::F, ::Type{T}, count::Int) where {F,T}
    if count == tile_length(T)
        for j in 0:(run_length(T)-1)
            body(thread_position() + j * BLOCK)
        end
    else
        foreach(body, thread_position():BLOCK:(count-1))
    end
end

function scan_wide!(dest, fold::Fold{T}, init, carries, cut::Chunked) where {T}
    tile, totals = CuStaticSharedArray(T, tile_length(T)), CuStaticSharedArray(T, BLOCK)
    _, chunk, k = locate_chunk(cut, block_position(), 1)
    carry = carry_into(fold, init, carries, cut, 0, chunk, k)
    first_index, total = chunk_start(cut, 0, chunk, k), chunk_length(cut, chunk)
    for done in 0:tile_length(T):(total-1)
        start, count = first_index + done, small(min(total - done, tile_length(T)))
        foreach_of_tile(position -> (@inbounds tile[position+1] = term(fold, start + position)), T, count)
        sync_threads()
        scan_tile!(fold, carry, tile, totals, count)
        sync_threads()
        foreach_of_tile(position -> (@inbounds dest[start+position] = tile[position+1]), T, count)
        carry = Carry{T}(true, @inbounds tile[count])
        sync_threads()
    end
end

# The fold of each chunk, for an operator that may not commute. Tiles let a warp read neighbours and keep their order.
function fold_tiles!(dest, fold::Fold{T}, init, cut::Chunked) where {T}
    tile, totals = CuStaticSharedArray(T, tile_length(T)), CuStaticSharedArray(T, BLOCK)
    _, chunk, k = locate_chunk(cut, block_position(), 1)
    first_index, total = chunk_start(cut, 0, chunk, k), chunk_length(cut, chunk)
    carry, t = Carry{T}(false, term(fold, first_index)), thread_position()
    for done in 0:tile_length(T):(total-1)
        start, count = first_index + done, small(min(total - done, tile_length(T)))
        foreach_of_tile(position -> (@inbounds tile[position+1] = term(fold, start + position)), T, count)
        sync_threads()
        low, runs = t * run_length(T), small(cld(count, run_length(T)))
        if low < count
            later = ntuple(j -> Constant(@inbounds tile[min(low + j + 1, count)]), Val(run_length(T) - 1))
            @inbounds totals[t+1] = fold_some(fold, tile[low+1], later, count - low - 1)
        end
        scan_block!((a, b) -> combine(fold, a, b), totals, runs)
        carry = Carry{T}(true, carried(fold, carry, @inbounds totals[runs]))
    end
    t == 0 && deliver!(dest, block_position() + 1, fold, init, carry.value)
    return nothing
end

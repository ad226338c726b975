# Wide kernels for long contiguous lines whose order matters. A block copies a tile to shared memory, which lets a warp
# read neighbours, and each thread then has one run of it.

# Odd, so that the threads' runs start in different banks of shared memory.
run_length(::Type{T}) where {T} = sizeof(T) <= 4 ? 23 : sizeof(T) <= 8 ? 11 : sizeof(T) <= 16 ? 5 : sizeof(T) <= 32 ? 3 : 1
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

# Loads `count` terms, leaves the running totals of the threads' runs in `totals`, and gives the last of those.
@inline function load_tile!(tile, totals, fold::Fold{T}, start::Int, count::Int) where {T}
    foreach_of_tile(position -> (@inbounds tile[position+1] = term(fold, start + position)), T, count)
    sync_threads()
    low, runs = thread_position() * run_length(T), small(cld(count, run_length(T)))
    if low < count
        acc = @inbounds tile[low+1]
        for j in 2:run_length(T)
            j <= count - low && (acc = combine(fold, acc, @inbounds tile[low+j]))
        end
        @inbounds totals[thread_position()+1] = acc
    end
    scan_block!((a, b) -> combine(fold, a, b), totals, runs)
    return @inbounds totals[runs]
end

# Scans this thread's run in place. `carry` is what precedes the tile.
@inline function scan_run!(tile, totals, fold::Fold{T}, carry::Carry, count::Int) where {T}
    t = thread_position()
    low = t * run_length(T)
    low < count || return
    before = t > 0 ? Carry{T}(true, carried(fold, carry, @inbounds totals[t])) : carry
    acc = @inbounds tile[low+1]
    @inbounds tile[low+1] = carried(fold, before, acc)
    for j in 2:run_length(T)
        if j <= count - low
            acc = combine(fold, acc, @inbounds tile[low+j])
            @inbounds tile[low+j] = carried(fold, before, acc)
        end
    end
end

# A block scans one tile.
function scan_tiles!(dest, fold::Fold{T}, init, board, cut::Chunked) where {T}
    tile, totals = CuStaticSharedArray(T, tile_length(T)), CuStaticSharedArray(T, BLOCK)
    _, chunk, k = locate_chunk(cut, take_tile!(board), 1)
    start, count = chunk_start(cut, 0, chunk, k), small(chunk_length(cut, chunk))
    own = load_tile!(tile, totals, fold, start, count)
    carry = init isa NoInit ? Carry{T}(false, own) : Carry{T}(true, convert(T, init))
    isempty(board) || (carry = look_back(fold, Seat{T}(board, cut.chunks.along, chunk, k), carry, own))
    scan_run!(tile, totals, fold, carry, count)
    sync_threads()
    foreach_of_tile(position -> (@inbounds dest[start+position] = tile[position+1]), T, count)
end

# A block folds one chunk of several tiles, for an operator that may not commute.
function fold_tiles!(dest, fold::Fold{T}, init, cut::Chunked) where {T}
    tile, totals = CuStaticSharedArray(T, tile_length(T)), CuStaticSharedArray(T, BLOCK)
    _, chunk, k = locate_chunk(cut, block_position(), 1)
    start, count = chunk_start(cut, 0, chunk, k), chunk_length(cut, chunk)
    carry = Carry{T}(false, term(fold, start))
    for done in 0:tile_length(T):(count-1)
        total = load_tile!(tile, totals, fold, start + done, small(min(count - done, tile_length(T))))
        carry = Carry{T}(true, carried(fold, carry, total))
    end
    thread_position() == 0 && deliver!(dest, block_position() + 1, fold, init, carry.value)
    return nothing
end

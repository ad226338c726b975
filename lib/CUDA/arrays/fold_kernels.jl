# Folding each chunk of each line to one value of type T.
#
# No kernel needs a neutral element. Only an operator that is known to commute has its operands reordered.

commutes(op, ::Type) = false
commutes(::Union{typeof(max),typeof(min),typeof(&),typeof(|),typeof(xor),typeof(Base.join_extrema)}, ::Type) = true
commutes(::Union{typeof(+),typeof(Base.add_sum)}, ::Type{T}) where {T} = T <: Union{Number,AbstractArray}
commutes(::Union{typeof(*),typeof(Base.mul_prod)}, ::Type{T}) where {T} = T <: Union{Real,Complex}

# An operator on values of type T, and the tree that they come from.
struct Fold{T,Op,Tree}
    op::Op
    tree::Tree
end

Fold{T}(op::Op, tree) where {T,Op} = Fold{T,Op,typeof(tree)}(op, tree)
Adapt.adapt_structure(to, fold::Fold{T}) where {T} = Fold{T}(Adapt.adapt(to, fold.op), Adapt.adapt(to, fold.tree))

@inline accept(fold::Fold{T}, x) where {T} = convert(T, reduce_first(fold.op, x))
@inline term(fold::Fold, i::Int) = accept(fold, item(fold.tree, i))
@inline combine(fold::Fold{T}, a, b) where {T} = convert(T, fold.op(a, b))

# In place of an initial value: each result is folded into what the destination holds.
struct Existing end

@inline function deliver!(dest, i::Int, fold::Fold, init, value)
    @inbounds dest[i] = init isa NoInit ? value : fold.op(init isa Existing ? dest[i] : init, value)
    return nothing
end

@inline combine_all(fold::Fold, terms::Tuple{Any}) = terms[1]
@inline function combine_all(fold::Fold, terms::NTuple{N,Any}) where {N}
    return combine_all(fold, ntuple(k -> combine(fold, terms[2k-1], terms[2k]), Val(N ÷ 2)))
end

# `count` terms, at least one, `step` apart. They are read U at a time, and then in ever smaller batches, since a thread
# waits for each batch.
@inline function fold_run(fold::Fold, start::Int, step::Int, count::Int, ::Val{U}) where {U}
    acc, done = U > 1 && count >= U ? (fold_batch(fold, start, step, Val(U)), U) : (fold_batch(fold, start, step, Val(1)), 1)
    i, left = start + done * step, count - done
    while left >= U
        acc = combine(fold, acc, fold_batch(fold, i, step, Val(U)))
        i += U * step
        left -= U
    end
    return fold_rest(fold, acc, i, step, left, Val(U ÷ 2))
end

@inline fold_rest(fold::Fold, acc, start::Int, step::Int, left::Int, ::Val{0}) = acc
@inline function fold_rest(fold::Fold, acc, start::Int, step::Int, left::Int, ::Val{U}) where {U}
    taken = left & U
    taken == 0 || (acc = combine(fold, acc, fold_batch(fold, start, step, Val(U))))
    return fold_rest(fold, acc, start + taken * step, step, left, Val(U ÷ 2))
end

@inline function fold_batch(fold::Fold, start::Int, step::Int, ::Val{U}) where {U}
    inputs = ntuple(k -> gather(fold.tree, (start + (k - 1) * step,)), Val(U))
    return combine_all(fold, map(input -> accept(fold, evaluate(input)), inputs))
end

## Wide

# How a block's threads are spread: 2^across neighbouring lines, 2^down threads to a line, and the rest over `k`.
struct Spread
    across::Int
    down::Int
end

lines_across(spread::Spread) = 1 << (spread.across & 15)
threads_down(spread::Spread) = 1 << (spread.down & 15)
slabs_deep(spread::Spread) = BLOCK >> ((spread.across + spread.down) & 15)
@inline ceil_shift(n::Int, bits::Int) = ((n - 1) >> (bits & 15)) + 1

# The threads of a line take its terms in turn if the operator commutes, and a run each otherwise.
function fold_wide!(dest, fold::Fold{T}, init, cut::Chunked, spread::Spread, unroll::Val) where {T}
    shared = CuStaticSharedArray(T, BLOCK)
    t, lines = thread_position(), cut.lines
    strip, chunk, group = locate_chunk(cut, block_position(), ceil_shift(lines.before, spread.across))
    i = strip * lines_across(spread) + (t & (lines_across(spread) - 1))
    y = (t >> (spread.across & 15)) & (threads_down(spread) - 1)
    k = group * slabs_deep(spread) + (t >> ((spread.across + spread.down) & 15))
    count = (i < lines.before) & (k < lines.after) ? chunk_length(cut, chunk) : 0
    run = commutes(fold.op, T) ? 1 : ceil_shift(cut.size, spread.down)
    if y * run < count
        start = chunk_start(cut, i, chunk, k) + y * run * lines.before
        step = commutes(fold.op, T) ? lines.before * threads_down(spread) : lines.before
        terms = commutes(fold.op, T) ? ceil_shift(count - y, spread.down) : min(run, count - y * run)
        @inbounds shared[t+1] = fold_run(fold, start, step, terms, unroll)
    end
    gap = 1
    while gap < threads_down(spread)
        sync_threads()
        if (y & (2gap - 1) == 0) & ((y + gap) * run < count)
            @inbounds shared[t+1] = combine(fold, shared[t+1], shared[t+1+gap*lines_across(spread)])
        end
        gap *= 2
    end
    (y == 0) & (count > 0) && deliver!(dest, linear_index(cut.chunks, i, chunk, k), fold, init, @inbounds shared[t+1])
    return nothing
end

# A warp reads neighbouring elements. A line gets more threads once each has enough terms, which is more of them in
# an array that fills the GPU anyway.
function spread_for(lines::Lines)
    wanted = cld(lines.along, length(lines) >= 512 * LARGE ? 32 : 8)
    lines.before == 1 && (wanted = max(wanted, min(cld(lines.along, 4), 8)))
    down = width_for(wanted, BLOCK ÷ width_for(lines.before, 32))
    return Spread(trailing_zeros(width_for(lines.before, BLOCK ÷ down)), trailing_zeros(down))
end

wide_blocks(chunks::Lines, spread::Spread) =
    cld(chunks.before, lines_across(spread)) * chunks.along * cld(chunks.after, slabs_deep(spread))

## Loops

function fold_each!(dest, fold::Fold, init, cut::Chunked)
    position = global_position()
    position < length(cut.chunks) || return
    i, chunk, k = locate_chunk(cut, position, cut.lines.before)
    total = fold_run(fold, chunk_start(cut, i, chunk, k), cut.lines.before, chunk_length(cut, chunk), Val(1))
    deliver!(dest, position + 1, fold, init, total)
end

# Folds `rows` rows of `width` terms, which start `pitch` apart, into `totals`. Each step is a plain vector loop.
@inline function fold_rows!(totals, fold::Fold, start::Int, width::Int, pitch::Int, rows::Int)
    @simd ivdep for x in 1:width
        @inbounds totals[x] = term(fold, start + x - 1)
    end
    for row in 1:(rows-1)
        @simd ivdep for x in 1:width
            @inbounds totals[x] = combine(fold, totals[x], term(fold, start + row * pitch + x - 1))
        end
    end
end

const LANES = 64

# For contiguous lines and an operator that commutes: the chunk is read as rows of LANES terms.
function fold_lanes!(dest, fold::Fold{T}, init, cut::Chunked) where {T}
    lanes = CuStaticSharedArray(T, LANES)
    _, chunk, k = locate_chunk(cut, block_position(), 1)
    start, count = chunk_start(cut, 0, chunk, k), chunk_length(cut, chunk)
    rows = count ÷ LANES
    rows == 0 && return deliver!(dest, block_position() + 1, fold, init, fold_run(fold, start, 1, count, Val(1)))
    fold_rows!(lanes, fold, start, LANES, LANES, rows)
    for x in 1:(count-rows*LANES)
        @inbounds lanes[x] = combine(fold, lanes[x], term(fold, start + rows * LANES + x - 1))
    end
    width = LANES ÷ 2
    while width > 0
        @simd ivdep for x in 1:width
            @inbounds lanes[x] = combine(fold, lanes[x], lanes[x+width])
        end
        width >>= 1
    end
    deliver!(dest, block_position() + 1, fold, init, @inbounds lanes[1])
end

function fold_strips!(dest, fold::Fold{T}, init, cut::Chunked) where {T}
    totals = CuStaticSharedArray(T, STRIP)
    foreach_strip(cut) do i, width, chunk, k
        fold_rows!(totals, fold, chunk_start(cut, i, chunk, k), width, cut.lines.before, chunk_length(cut, chunk))
        for x in 1:width
            deliver!(dest, linear_index(cut.chunks, i + x - 1, chunk, k), fold, init, @inbounds totals[x])
        end
    end
end

## Choosing

function folds_in_tiles(fold::Fold{T}, lines::Lines) where {T}
    return is_wide(T) && !commutes(fold.op, T) && lines.before == 1 && lines.along >= LARGE
end

# Stores the fold of each chunk in `dest`.
function fold_chunks!(dest::AbstractArray, fold::Fold{T}, init, cut::Chunked) where {T}
    lines = cut.lines
    if folds_in_tiles(fold, lines)
        launch_fold(fold_tiles!, BLOCK, length(cut.chunks), dest, fold, init, cut)
    elseif is_wide(T)
        spread = spread_for(Lines(lines.before, cut.size, lines.after * cut.chunks.along))
        unroll = length(lines) < LARGE ? Val(1) : cut.size <= 4 * threads_down(spread) ? Val(4) : Val(8)
        launch_fold(fold_wide!, BLOCK, wide_blocks(cut.chunks, spread), dest, fold, init, cut, spread, unroll)
    elseif !is_wide() && lines.before == 1 && commutes(fold.op, T) && lines.along >= 2 * LANES
        launch_fold(fold_lanes!, 1, length(cut.chunks), dest, fold, init, cut)
    elseif !is_wide() && lines.before > 1 && sizeof(T) <= 16
        launch_fold(fold_strips!, 1, strip_tasks(cut), dest, fold, init, cut)
    else
        threads = threads_for_chunks(cut)
        launch_fold(fold_each!, threads, cld(length(cut.chunks), threads), dest, fold, init, cut)
    end
    return dest
end

# Not inlined, since the host would then optimise every launch above, and a program needs few of them.
@noinline launch_fold(kernel, threads::Int, blocks::Int, args...) = (@cuda threads=threads blocks=blocks kernel(args...); nothing)

const FULL_GRID = 4096  # blocks enough to keep a large GPU busy to the end

# The chunks depend on the shape alone, so a floating-point result is the same from run to run.
function fold_chunk_size(fold::Fold{T}, lines::Lines) where {T}
    is_wide(T) || return min(lines.along, is_wide() ? 64 : max(256, 4 * TASK ÷ lines.before))
    folds_in_tiles(fold, lines) && return min(lines.along, 4 * tile_length(T))
    spread = spread_for(lines)
    threads = threads_down(spread)
    commutes(fold.op, T) || return min(lines.along, 32 * threads)  # short runs keep a warp's reads close together
    length(lines) < 512 * LARGE && lines.along <= 128 * threads && return lines.along  # a second launch would cost more
    wanted = cld(lines.before == 1 ? 4 * FULL_GRID : FULL_GRID, wide_blocks(Lines(lines.before, 1, lines.after), spread))
    return min(lines.along, threads * max(64, 8 * cld(lines.along, 8 * threads * wanted)))
end

# Stores the fold of each whole line in `dest`.
function fold_lines!(dest::AbstractArray, fold::Fold{T}, init, lines::Lines) where {T}
    ran_on_host(fold_on_host!, length(lines), dest, fold, init, lines) && return dest
    cut = Chunked(lines, fold_chunk_size(fold, lines))
    cut.chunks.along == 1 && return fold_chunks!(dest, fold, init, cut)
    return fold_lines!(dest, partial_folds(fold, cut), init, cut.chunks)
end

# The same fold, over the totals of the chunks.
function partial_folds(fold::Fold{T}, cut::Chunked) where {T}
    totals = fold_chunks!(CuArray{T}(undef, length(cut.chunks)), fold, NoInit(), cut)
    return Fold{T}(fold.op, tree_of(identity, totals))
end

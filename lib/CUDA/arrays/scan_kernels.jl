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

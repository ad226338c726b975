# A stable sort for any order, of consecutive segments of one length. No thread waits for another.
#
# Short runs are sorted by insertion, and each pass then merges them in pairs. A thread makes a fixed share of a
# pass's output, and finds by bisection where that share begins in the two runs.

const FIRST_RUN = 8

# The position before this thread's segment and before its share of it. The segment is negative if it has none.
@inline function locate_share(items, segment::Int, share::Int)
    part, k = split_position(global_position(), cld(segment, share))
    return k * segment < length(items) ? k * segment : -1, part * share
end

@inline function insertion_sort!(items, low::Int, high::Int, order)
    @inbounds for i in (low+1):high
        x, j = items[i], i
        while j > low && Base.Order.lt(order, x, items[j-1])
            items[j] = items[j-1]
            j -= 1
        end
        items[j] = x
    end
end

function sort_runs!(items, order, segment::Int, share::Int)
    base, offset = locate_share(items, segment, share)
    base < 0 && return
    for low in offset:FIRST_RUN:(min(offset + share, segment)-1)
        insertion_sort!(items, base + low + 1, base + min(low + FIRST_RUN, segment), order)
    end
end

# How many of the first `count` merged items come from the left run. The runs are left+1:right and right+1:stop.
@inline function taken_from_left(items, order, left::Int, right::Int, stop::Int, count::Int)
    low, high = max(0, count - (stop - right)), min(count, right - left)
    while low < high
        middle = (low + high) >> 1
        if @inbounds Base.Order.lt(order, items[right+count-middle], items[left+middle+1])
            high = middle
        else
            low = middle + 1
        end
    end
    return low
end

# Makes dest[from+1:to] of the merge of two runs.
@inline function merge_part!(dest, src, order, left::Int, right::Int, stop::Int, from::Int, to::Int)
    taken = taken_from_left(src, order, left, right, stop, from - left)
    i, j = left + taken, right + (from - left - taken)
    @inbounds for out in (from+1):to
        a, b = src[min(i + 1, stop)], src[min(j + 1, stop)]
        takes_right = i >= right || (j < stop && Base.Order.lt(order, b, a))
        dest[out] = ifelse(takes_right, b, a)
        i += !takes_right
        j += takes_right
    end
end

# `run` and `share` are powers of two, so a share is part of one merge or holds whole ones.
function merge_runs!(dest, src, order, segment::Int, share::Int, run::Int)
    base, offset = locate_share(src, segment, share)
    base < 0 && return
    last = min(offset + share, segment)
    while offset < last
        left = offset & -2run
        right, stop = min(left + run, segment), min(left + 2run, segment)
        merge_part!(dest, src, order, base + left, base + right, base + stop, base + offset, base + min(stop, last))
        offset = stop
    end
end

# Gives the sorted items, in `items` or in a new array.
function merge_sort!(items::CuVector, order, segment::Int)
    share = is_wide() ? FIRST_RUN : width_for(max(segment, FIRST_RUN), TASK)
    threads = is_wide() ? BLOCK : min(TASK ÷ share, BLOCK)
    blocks = cld(cld(segment, share) * (length(items) ÷ segment), threads)
    @cuda threads=threads blocks=blocks sort_runs!(items, order, segment, share)
    segment <= FIRST_RUN && return items
    spare, run = similar(items), FIRST_RUN
    while run < segment
        @cuda threads=threads blocks=blocks merge_runs!(spare, items, order, segment, share, run)
        items, spare = spare, items
        run *= 2
    end
    return items
end

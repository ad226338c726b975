# Sorting and selecting in `v[lo:hi]`. Every algorithm that can be named gives a stable result.

abstract type Algorithm end
struct InsertionSortAlg <: Algorithm end
struct QuickSortAlg <: Algorithm end
struct MergeSortAlg <: Algorithm end

# Only the positions `k` need to be right; an integer stands for those up to it.
struct PartialQuickSort{T<:Union{Integer,OrdinalRange}} <: Algorithm
    k::T
end

const InsertionSort = InsertionSortAlg()
const QuickSort = QuickSortAlg()
const MergeSort = MergeSortAlg()
const DEFAULT_STABLE = MergeSort
const DEFAULT_UNSTABLE = QuickSort

const LONGEST_INSERTION_SORT = 20
const SHORTEST_RADIX_SORT = 1000
const SHORTEST_KEY_SORT = 5000

function sort!(v::AbstractVector, lo::Integer, hi::Integer, alg::Algorithm, order::Ordering)
    lo < hi || return v
    checkbounds(v, lo:hi)
    return sort_span!(v, Int(lo), Int(hi), order)
end

function sort_span!(v::AbstractVector{T}, lo::Int, hi::Int, order::Ordering) where {T}
    hi - lo < LONGEST_INSERTION_SORT && return insertion_sort!(v, lo, hi, order)
    suits_radix_sort(T, order, hi - lo + 1) && return radix_sort!(v, lo, hi, order)
    suits_key_sort(T, order) && hi - lo >= SHORTEST_KEY_SORT && return key_sort!(v, lo, hi, order)
    return merge_sort!(v, lo, hi, order, new_array(T, ((hi - lo) >> 1 + 1,)))
end

function insertion_sort!(v::AbstractVector, lo::Int, hi::Int, order::Ordering)
    @inbounds for i in lo+1:hi
        x, j = v[i], i
        while j > lo && lt(order, x, v[j-1])
            v[j] = v[j-1]
            j -= 1
        end
        v[j] = x
    end
    return v
end

## Merging

# `spare` has room for the first half.
function merge_sort!(v::AbstractVector, lo::Int, hi::Int, order::Ordering, spare::AbstractVector)
    if hi - lo < LONGEST_INSERTION_SORT
        insertion_sort!(v, lo, hi, order)
    else
        middle = (lo + hi) >> 1
        merge_sort!(v, lo, middle, order, spare)
        merge_sort!(v, middle + 1, hi, order, spare)
        lt(order, v[middle+1], v[middle]) && merge_halves!(v, lo, middle, hi, order, spare)
    end
    return v
end

function merge_halves!(v::AbstractVector, lo::Int, middle::Int, hi::Int, order::Ordering, spare::AbstractVector)
    count = middle - lo + 1
    @inbounds for i in 1:count
        spare[i] = v[lo+i-1]
    end
    left, right, to = 1, middle + 1, lo
    @inbounds while left <= count && right <= hi
        a, b = spare[left], v[right]
        takes_right = lt(order, b, a)::Bool
        v[to] = ifelse(takes_right, b, a)
        right += takes_right
        left += !takes_right
        to += 1
    end
    @inbounds for i in left:count
        v[to+i-left] = spare[i]
    end
    return v
end

## By keys

# Comparing items that lie all over the heap misses the cache each time, and comparing copies of their keys does not.
suits_key_sort(::Type, order::Ordering) = false
@inline suits_key_sort(::Type{T}, order::Order.By) where {T} = !isbitstype(T) && isbitstype(promote_op(order.by, T))

function key_sort!(v::AbstractVector, lo::Int, hi::Int, order::Order.By)
    items = [v[i] for i in lo:hi]
    keyed = [(order.by(items[i]), i) for i in 1:length(items)]
    sort_span!(keyed, 1, length(keyed), Order.By(first, order.order))
    for (i, (_, origin)) in enumerate(keyed)
        v[lo+i-1] = items[origin]
    end
    return v
end

## By digits

const RadixSortable = Union{BitInteger64,Float32,Float64}
const RADIX_BITS = 11

@inline function suits_radix_sort(::Type{T}, order::Ordering, count::Int) where {T}
    return isconcretetype(T) && T <: RadixSortable && order isa Order.DirectOrdering && count >= SHORTEST_RADIX_SORT
end

# An unsigned integer that orders as `isless` orders `x`.
radix_key(x::Unsigned) = UInt64(x)
radix_key(x::Signed) = (Int64(x) % UInt64) ⊻ 0x8000000000000000

function radix_key(x::Union{Float32,Float64})
    bits = x isa Float32 ? UInt64(bitcast(UInt32, x)) : bitcast(UInt64, x)
    top = UInt64(1) << (8sizeof(x) - 1)
    return ifelse(isnan(x), top | (top - 1), ifelse(bits < top, bits | top, ~bits & (top - 1)))
end

@inline radix_key(x, order::Ordering) = order === Forward ? radix_key(x) : ~radix_key(x)

function radix_sort!(v::AbstractVector{T}, lo::Int, hi::Int, order::Ordering) where {T}
    from, to = copyto!(Vector{T}(undef, hi - lo + 1), 1, v, lo, hi - lo + 1), Vector{T}(undef, hi - lo + 1)
    least, greatest = typemax(UInt64), UInt64(0)
    for x in from
        key = radix_key(x, order)
        least, greatest = min(least, key), max(greatest, key)
    end
    for shift in 0:RADIX_BITS:63-leading_zeros(greatest - least)
        sort_by_digit!(to, from, order, least, shift)
        from, to = to, from
    end
    return copyto!(v, lo, from, 1, length(from))
end

function sort_by_digit!(to::Vector, from::Vector, order::Ordering, least::UInt64, shift::Int)
    digit(x) = ((radix_key(x, order) - least) >> (shift & 63)) % Int & (1 << RADIX_BITS - 1) + 1
    places = zeros(Int, 1 << RADIX_BITS)
    @inbounds for x in from
        places[digit(x)] += 1
    end
    before = 0
    @inbounds for d in 1:length(places)
        places[d], before = before, before + places[d]
    end
    @inbounds for x in from
        to[places[digit(x)] += 1] = x
    end
    return to
end

## Selecting

# Puts what belongs at the positions `first_wanted:last_wanted` there, with lesser items before and greater after.
function select_span!(v::AbstractVector, lo::Int, hi::Int, first_wanted::Int, last_wanted::Int, order::Ordering)
    # Partitioning is not stable, which shows unless equal items are identical.
    order isa Perm || (order isa Order.DirectOrdering && isconcretetype(eltype(v)) && eltype(v) <: Real) ||
        return sort_span!(v, lo, hi, order)
    rounds_left = 2 * (64 - leading_zeros(hi - lo + 1))
    while hi - lo >= LONGEST_INSERTION_SORT && (rounds_left -= 1) > 0
        split = partition_span!(v, lo, hi, order)
        if split < first_wanted
            lo = split + 1
        elseif split >= last_wanted
            hi = split
        else
            select_span!(v, lo, split, first_wanted, split, order)
            lo = first_wanted = split + 1
        end
        first_wanted <= lo && hi <= last_wanted && break
    end
    return sort_span!(v, lo, hi, order)
end

# Gives a position such that nothing up to it is greater than anything after it.
function partition_span!(v::AbstractVector, lo::Int, hi::Int, order::Ordering)
    pivot = v[lo+(hash(lo, hi % UInt) % ((hi - lo) % UInt)) % Int]
    i, j = lo, hi
    while true
        while lt(order, v[i], pivot)
            i += 1
        end
        while lt(order, pivot, v[j])
            j -= 1
        end
        i >= j && return j
        v[i], v[j] = v[j], v[i]
        i, j = i + 1, j - 1
    end
end

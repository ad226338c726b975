# Binary search in sorted vectors.

# The first index in `lo:hi` whose element `is_before` is false of; `hi + 1` if there is none.
@inline function partition_point(is_before, v::AbstractVector, lo::Int, hi::Int)
    count = hi - lo + 1
    while count > 0
        half = count >> 1
        if is_before(@inbounds v[lo+half])
            lo += half + 1
            count -= half + 1
        else
            count = half
        end
    end
    return lo
end

function searchsortedfirst(v::AbstractVector, x, lo::Integer, hi::Integer, order::Ordering)
    @boundscheck checkbounds(v, lo:hi)
    return partition_point(item -> lt(order, item, x), v, Int(lo), Int(hi))
end

function searchsortedlast(v::AbstractVector, x, lo::Integer, hi::Integer, order::Ordering)
    @boundscheck checkbounds(v, lo:hi)
    return partition_point(item -> !lt(order, x, item), v, Int(lo), Int(hi)) - 1
end

function searchsorted(v::AbstractVector, x, lo::Integer, hi::Integer, order::Ordering)
    start = searchsortedfirst(v, x, lo, hi, order)
    return start:searchsortedlast(v, x, start, hi, order)
end

for f in (:searchsortedfirst, :searchsortedlast, :searchsorted)
    @eval $f(v::AbstractVector, x, order::Ordering) = @inbounds $f(v, x, firstindex(v), lastindex(v), order)
    @eval function $f(v::AbstractVector, x; lt=isless, by=identity, rev=nothing, order::Ordering=Forward)
        return $f(v, x, ord(lt, by, rev, order))
    end
end

insorted(x, v::AbstractVector; keywords...) = !isempty(searchsorted(v, x; keywords...))

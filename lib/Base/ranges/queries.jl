# Questions about ranges that need no loop: membership, order, equality and overlap.

in(x::Integer, r::AbstractUnitRange{<:Integer}) = (first(r) <= x) & (x <= last(r))

function in(x::Integer, r::OrdinalRange{<:Integer,<:Integer})
    return !isempty(r) && minimum(r) <= x <= maximum(r) && mod(oftype(first(r), x), step(r)) == mod(first(r), step(r))
end

function in(x::Real, r::AbstractRange{<:Real})
    (isempty(r) || !isfinite(x)) && return false
    iszero(step(r)) && return x == first(r)
    i = round((x - first(r)) / step(r)) + 1
    return 1 <= i <= length(r) && r[Int(i)] == x
end

function (==)(a::AbstractRange, b::AbstractRange)
    length(a) == length(b) || return false
    isempty(a) && return true
    a isa OrdinalRange && b isa OrdinalRange && return first(a) == first(b) && last(a) == last(b)
    for i in 1:length(a)
        a[i] == b[i] || return false
    end
    return true
end
(==)(a::OneTo, b::OneTo) = a.stop == b.stop

check_nonempty(r::AbstractRange) = isempty(r) && throw(ArgumentError("range must be non-empty"))
is_rising(r::AbstractRange) = step(r) >= zero(step(r))

minimum(r::AbstractRange) = (check_nonempty(r); min(first(r), last(r)))
maximum(r::AbstractRange) = (check_nonempty(r); max(first(r), last(r)))
extrema(r::AbstractRange) = (minimum(r), maximum(r))
argmin(r::AbstractRange) = (check_nonempty(r); is_rising(r) ? 1 : Int(length(r)))
argmax(r::AbstractRange) = (check_nonempty(r); first(r) < last(r) ? Int(length(r)) : 1)

issorted(r::AbstractRange) = length(r) <= 1 || is_rising(r)
allunique(r::AbstractRange) = length(r) <= 1 || step(r) != zero(step(r))
sort(r::AbstractUnitRange) = r
sort(r::AbstractRange) = issorted(r) ? r : reverse(r)
sort!(r::AbstractUnitRange) = r
sortperm(r::AbstractUnitRange) = 1:length(r)
sortperm(r::AbstractRange) = issorted(r) ? (1:1:length(r)) : (length(r):-1:1)

function issubset(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer})
    return isempty(a) || (first(a) >= first(b) && last(a) <= last(b))
end

intersect(a::OneTo, b::OneTo) = OneTo(min(a.stop, b.stop))

function intersect(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer})
    return max(first(a), first(b)):min(last(a), last(b))
end

intersect(i::Integer, r::AbstractUnitRange{<:Integer}) = intersect(i:i, r)
intersect(r::AbstractUnitRange{<:Integer}, i::Integer) = intersect(i:i, r)

function intersect(a::AbstractRange, b::AbstractRange, c::AbstractRange, others::AbstractRange...)
    return afoldl(intersect, a, b, c, others...)
end

# The common items are those of one residue modulo the steps' least common multiple.
function intersect(a::OrdinalRange{<:Integer,<:Integer}, b::OrdinalRange{<:Integer,<:Integer})
    is_rising(a) || return reverse(intersect(reverse(a), b))
    is_rising(b) || return intersect(a, reverse(b))
    divisor, multiplier, _ = gcdx(step(a), step(b))
    period, low = lcm(step(a), step(b)), max(first(a), first(b))
    gap, misfit = divrem(first(b) - first(a), divisor)
    misfit == 0 || return first(a):period:first(a)-1
    common = first(a) + step(a) * mod(widemul(gap, multiplier), div(step(b), divisor)) % typeof(period)
    return low+mod(common - low, period):period:min(last(a), last(b))
end

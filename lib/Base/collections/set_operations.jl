# Unions, intersections and differences of any collections. The result is a set if the first argument is one,
# and otherwise a vector in the order of first appearance.

# `itr` in a form that is quick to search and compares with `isequal`.
as_set(s::AbstractSet) = s
as_set(itr) = Set(itr)

# An iterator with no declared element type is collected, which finds one.
with_eltype(itr) = IteratorEltype(itr) isa HasEltype ? itr : collect(itr)
joint_eltype(collections...) = promote_type(map(eltype, collections)...)

empty_like(s::Union{AbstractSet,AbstractVector}, ::Type{T}) where {T} = emptymutable(s, T)
empty_like(itr, ::Type{T}) where {T} = Vector{T}()

# A new collection of the kind of `s` with its distinct items, which can also hold the items of the others.
distinct_copy(s, others...) = union!(empty_like(s, joint_eltype(s, others...)), s)

## In place

function union!(s::AbstractSet, itr)
    for x in itr
        push!(s, x)
    end
    return s
end

function union!(v::AbstractVector{T}, itr) where {T}
    seen = Set{T}()
    filter!(x -> !in!(x, seen), v)
    for x in itr
        in!(x, seen) || push!(v, x)
    end
    return v
end

intersect!(s::AbstractSet, itr) = filter!(in(as_set(itr)), s)
intersect!(v::AbstractVector, itr) = filter!(in(as_set(itr)), unique!(v))

function setdiff!(s::AbstractSet, itr)
    for x in itr
        delete!(s, x)
    end
    return s
end
setdiff!(v::AbstractVector, itr) = filter!(!in(as_set(itr)), unique!(v))

function symdiff!(s::AbstractSet, itr)
    s === itr && return empty!(s)
    for x in as_set(itr)
        x in s ? delete!(s, x) : push!(s, x)
    end
    return s
end

symdiff!(v::AbstractVector, itr) = keep_odd_ones!(v, itr)
symdiff!(v::AbstractVector, a, b, others...) = keep_odd_ones!(v, a, b, others...)

# Keeps what is in an odd number of the collections.
function keep_odd_ones!(v::AbstractVector, others...)
    collections = map(collect, others)
    odd = symdiff!(Set{eltype(v)}(v), collections...)
    return filter!(in(odd), union!(v, collections...))
end

for f in (:union!, :intersect!, :setdiff!, :symdiff!)
    @eval $f(s::AbstractSet) = s
    @eval $f(v::AbstractVector) = unique!(v)
    @eval $f(s::Union{AbstractSet,AbstractVector}, a, b, others...) = afoldl($f, s, a, b, others...)
end

## Into a new collection

for (f, f!) in ((:union, :union!), (:intersect, :intersect!), (:symdiff, :symdiff!), (:setdiff, :setdiff!))
    @eval function $f(s, others...)
        collections = map(with_eltype, (s, others...))
        return $f!(distinct_copy(collections...), tail(collections)...)
    end
end

setdiff(s::AbstractSet, others...) = setdiff!(distinct_copy(s), others...)

const ∪ = union
const ∩ = intersect

## Comparing

# Building a set pays only for a long search.
const LONGEST_LINEAR_SEARCH = 70

has_fast_in(itr) = itr isa Union{AbstractSet,AbstractDict,AbstractRange}

function issubset(a, b)
    is_slow = !has_fast_in(b) && haslength(b) && length(b) > LONGEST_LINEAR_SEARCH
    return is_slow ? all(in(Set(b)), a) : all(in(b), a)
end

function isdisjoint(a, b)
    has_fast_in(b) && return !any(in(b), a)
    has_fast_in(a) && return !any(in(a), b)
    return haslength(b) && length(b) <= LONGEST_LINEAR_SEARCH ? !any(in(b), a) : !any(in(Set(b)), a)
end

issetequal(a, b) = as_set(a) == as_set(b)

const ⊆ = issubset
⊇(a, b) = b ⊆ a
⊈(a, b) = !(a ⊆ b)
⊉(a, b) = !(b ⊆ a)
⊊(a, b) = a ⊆ b && !(b ⊆ a)
⊋(a, b) = b ⊊ a

for f in (:issubset, :⊇, :⊈, :⊉, :⊊, :⊋, :issetequal, :isdisjoint)
    @eval $f(b) = Fix2($f, b)
end

# Orderings: `lt(order, a, b)` says whether `a` comes strictly before `b`.
module Order

export Ordering, Forward, Reverse, By, Lt, Perm, ForwardOrdering, ReverseOrdering, DirectOrdering, lt, ord

abstract type Ordering end

struct ForwardOrdering <: Ordering end

struct ReverseOrdering{O<:Ordering} <: Ordering
    fwd::O
end
ReverseOrdering() = ReverseOrdering(ForwardOrdering())
ReverseOrdering(order::ReverseOrdering) = order.fwd
Base.reverse(order::Ordering) = ReverseOrdering(order)

const Forward = ForwardOrdering()
const Reverse = ReverseOrdering()
const DirectOrdering = Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}}

struct By{F,O} <: Ordering
    by::F
    order::O
end
By(by) = By(by, Forward)

struct Lt{F} <: Ordering
    lt::F
end

# Orders indices by the elements of `data`, and equal elements by index.
struct Perm{O<:Ordering,V<:AbstractVector} <: Ordering
    order::O
    data::V
end

@inline lt(::ForwardOrdering, a, b) = isless(a, b)
@inline lt(o::ReverseOrdering, a, b) = lt(o.fwd, b, a)
@inline lt(o::By, a, b) = lt(o.order, o.by(a), o.by(b))
@inline lt(o::Lt, a, b) = o.lt(a, b)

@inline function lt(o::Perm, i::Integer, j::Integer)
    a, b = o.data[i], o.data[j]
    return lt(o.order, a, b) || (!lt(o.order, b, a) && i < j)
end

with_comparison(::typeof(isless), order::Ordering) = order

function with_comparison(less, order::Ordering)
    order isa DirectOrdering || error("`lt` can be combined only with the order Forward or Reverse")
    return order === Forward ? Lt(less) : ReverseOrdering(Lt(less))
end

# The ordering that the keywords of `sort` describe.
@inline function ord(less, by, rev::Union{Bool,Nothing}, order::Ordering=Forward)
    compared = with_comparison(less, order)
    keyed = by === identity ? compared : By(by, compared)
    return rev === true ? ReverseOrdering(keyed) : keyed
end

end

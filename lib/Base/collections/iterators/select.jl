# Iterators that pass on some of another's items.

struct Filter{F,I}
    flt::F
    itr::I
end
filter(f, itr) = Filter(f, itr)

@inline iterate(f::Filter, state...) = skip_while(x -> !f.flt(x), f.itr, iterate(f.itr, state...))

@inline function skip_while(skips::F, itr, next) where {F}
    while next !== nothing
        skips(next[1]) || return next
        next = iterate(itr, next[2])
    end
    return nothing
end

struct Rest{I,S}
    itr::I
    st::S
end
rest(itr) = itr
rest(itr, state) = Rest(itr, state)
rest(r::Rest, state) = Rest(r.itr, state)

@inline iterate(r::Rest, state=r.st) = iterate(r.itr, state)
isdone(r::Rest, state=r.st) = isdone(r.itr, state)
IteratorSize(::Type{<:Rest{I}}) where {I} = IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()

# The first item and an iterator of the others, or `nothing`.
function peel(itr)
    next = iterate(itr)
    return next === nothing ? nothing : (next[1], rest(itr, next[2]))
end

struct Take{I}
    xs::I
    n::Int
    function Take(xs::I, n::Integer) where {I}
        n >= 0 || throw(ArgumentError("Take length must be non-negative"))
        return new{I}(xs, n)
    end
end
take(xs, n::Integer) = Take(xs, n)
take(t::Take, n::Integer) = Take(t.xs, min(n, t.n))

IteratorSize(::Type{Take{I}}) where {I} = IteratorSize(I) isa SizeUnknown ? SizeUnknown() : HasLength()
length(t::Take) = IteratorSize(t.xs) isa IsInfinite ? t.n : min(t.n, length(t.xs))
isdone(t::Take, state=(t.n,)) = state[1] <= 0 ? true : isdone(t.xs, tail(state)...)

@inline function iterate(t::Take, state=(t.n,))
    state[1] <= 0 && return nothing
    next = iterate(t.xs, tail(state)...)
    next === nothing && return nothing
    return next[1], (state[1] - 1, next[2])
end

struct Drop{I}
    xs::I
    n::Int
    function Drop(xs::I, n::Integer) where {I}
        n >= 0 || throw(ArgumentError("Drop length must be non-negative"))
        return new{I}(xs, n)
    end
end
drop(xs, n::Integer) = Drop(xs, n)
drop(d::Drop, n::Integer) = Drop(d.xs, d.n + n)

IteratorSize(::Type{Drop{I}}) where {I} = IteratorSize(I) isa HasShape ? HasLength() : IteratorSize(I)
length(d::Drop) = max(length(d.xs) - d.n, 0)

function iterate(d::Drop)
    next = iterate(d.xs)
    for _ in 1:d.n
        next === nothing && return nothing
        next = iterate(d.xs, next[2])
    end
    return next
end
@inline iterate(d::Drop, state) = iterate(d.xs, state)

struct TakeWhile{I,P}
    pred::P
    xs::I
end
takewhile(pred, xs) = TakeWhile(pred, xs)

@inline function iterate(t::TakeWhile, state...)
    next = iterate(t.xs, state...)
    return next !== nothing && t.pred(next[1]) ? next : nothing
end

struct DropWhile{I,P}
    pred::P
    xs::I
end
dropwhile(pred, xs) = DropWhile(pred, xs)

iterate(d::DropWhile) = skip_while(d.pred, d.xs, iterate(d.xs))
@inline iterate(d::DropWhile, state) = iterate(d.xs, state)

IteratorSize(::Type{<:Union{Filter,TakeWhile,DropWhile}}) = SizeUnknown()

eltype(::Type{Filter{F,I}}) where {F,I} = eltype(I)
IteratorEltype(::Type{Filter{F,I}}) where {F,I} = IteratorEltype(I)

for Wrapper in (:Rest, :Take, :Drop, :TakeWhile, :DropWhile)
    @eval eltype(::Type{<:$Wrapper{I}}) where {I} = eltype(I)
    @eval IteratorEltype(::Type{<:$Wrapper{I}}) where {I} = IteratorEltype(I)
end

function only(itr)
    next = iterate(itr)
    next === nothing && throw(ArgumentError("Collection is empty, must contain exactly 1 element"))
    iterate(itr, next[2]) === nothing ||
        throw(ArgumentError("Collection has multiple elements, must contain exactly 1 element"))
    return next[1]
end

only(t::Tuple{Any}) = t[1]
only(t::Tuple) = throw(ArgumentError("Tuple contains $(length(t)) elements, must contain exactly 1 element"))

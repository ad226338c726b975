# Iterators that never run out.

struct Count{T,S}
    start::T
    step::S
end
countfrom(start, step) = Count(start, step)
countfrom(start::Number, step::Number) = Count(promote(start, step)...)
countfrom(start=1) = Count(start, oneunit(start))

iterate(c::Count, state=c.start) = (state, state + c.step)
eltype(::Type{<:Count{T}}) where {T} = T

struct Repeated{O}
    x::O
end
repeated(x) = Repeated(x)
repeated(x, n::Integer) = take(Repeated(x), n)

iterate(r::Repeated, state=nothing) = (r.x, nothing)
eltype(::Type{Repeated{O}}) where {O} = O

struct Cycle{I}
    xs::I
end
cycle(xs) = Cycle(xs)
cycle(xs, n::Integer) = flatten(repeated(xs, n))

iterate(c::Cycle) = iterate(c.xs)

function iterate(c::Cycle, state)
    next = iterate(c.xs, state)
    return next === nothing ? iterate(c.xs) : next
end

eltype(::Type{Cycle{I}}) where {I} = eltype(I)
IteratorEltype(::Type{Cycle{I}}) where {I} = IteratorEltype(I)
IteratorSize(::Type{<:Union{Count,Repeated,Cycle}}) = IsInfinite()

# Mapping, reducing and searching tuples.

map(f, t::Tuple{}) = ()
@inline map(f, t::Tuple{Any}) = (f(getfield(t, 1)),)
@inline map(f, t::NTuple{2,Any}) = (f(getfield(t, 1)), f(getfield(t, 2)))
@inline map(f, t::NTuple{3,Any}) = (f(getfield(t, 1)), f(getfield(t, 2)), f(getfield(t, 3)))
@inline map(f, t::Tuple) = ntuple(i -> f(getfield(t, i)), nfields(t))

map(f, a::Tuple{}, b::Tuple{}) = ()
@inline map(f, a::Tuple{Any}, b::Tuple{Any}) = (f(getfield(a, 1), getfield(b, 1)),)
@inline map(f, a::NTuple{2,Any}, b::NTuple{2,Any}) = (f(a[1], b[1]), f(a[2], b[2]))
@inline map(f, a::NTuple{3,Any}, b::NTuple{3,Any}) = (f(a[1], b[1]), f(a[2], b[2]), f(a[3], b[3]))
@inline map(f, a::Tuple, b::Tuple) = ntuple(i -> f(getfield(a, i), getfield(b, i)), min(nfields(a), nfields(b)))

@inline function map(f, a::Tuple, b::Tuple, c::Tuple, others::Tuple...)
    tuples = (a, b, c, others...)
    any(isempty, tuples) && return ()
    return (f(map(first, tuples)...), map(f, map(tail, tuples)...)...)
end

@inline function foreach(f, t::Tuple)
    afoldl((_, x) -> (f(x); nothing), nothing, t...)
    return nothing
end

@inline reverse(t::Tuple) = ntuple(i -> getfield(t, nfields(t) + 1 - i), nfields(t))
@inline circshift(t::Tuple, shift::Integer) = ntuple(i -> t[mod1(i - shift, nfields(t))], nfields(t))

@inline filter(f, t::Tuple) = afoldl((kept, x) -> f(x) ? (kept..., x) : kept, (), t...)

const NonEmptyTuple = Tuple{Any,Vararg{Any}}

# With fewer than two items, or with keywords, the general reductions apply.
const TwoOrMore = Tuple{Any,Any,Vararg{Any}}

@inline foldl(op, t::TwoOrMore) = afoldl(op, t...)
@inline foldr(op, t::TwoOrMore) = afoldl((a, b) -> op(b, a), reverse(t)...)
@inline reduce(op, t::TwoOrMore) = afoldl(op, t...)
@inline mapreduce(f, op, t::TwoOrMore) = afoldl(op, map(f, t)...)

@inline sum(t::TwoOrMore) = afoldl(add_sum, t...)
@inline sum(f, t::TwoOrMore) = afoldl(add_sum, map(f, t)...)
@inline prod(t::TwoOrMore) = afoldl(mul_prod, t...)
@inline prod(f, t::TwoOrMore) = afoldl(mul_prod, map(f, t)...)
@inline minimum(t::NonEmptyTuple) = afoldl(min, t...)
@inline maximum(t::NonEmptyTuple) = afoldl(max, t...)

sum(t::Tuple{Int}) = getfield(t, 1)
prod(t::Tuple{}) = 1
prod(t::Tuple{Int}) = getfield(t, 1)
prod(t::Tuple{Int,Int}) = mul_int(getfield(t, 1), getfield(t, 2))
prod(t::Tuple{Int,Int,Int}) = mul_int(mul_int(getfield(t, 1), getfield(t, 2)), getfield(t, 3))

@inline count(f, t::Tuple) = afoldl((n, x) -> n + cast_number(Int, f(x)::Bool), 0, t...)
@inline count(t::Tuple) = count(identity, t)

@inline any(t::Tuple) = any(identity, t)
@inline all(t::Tuple) = all(identity, t)
@inline any(f, t::Tuple) = afoldl((seen, x) -> seen === true ? true : seen | f(x)::Union{Bool,Missing}, false, t...)
@inline all(f, t::Tuple) = afoldl((held, x) -> held === false ? false : held & f(x)::Union{Bool,Missing}, true, t...)
all(t::Tuple{}) = true
all(t::Tuple{Bool}) = getfield(t, 1)
all(t::Tuple{Bool,Bool}) = and_int(getfield(t, 1), getfield(t, 2))
all(t::Tuple{Bool,Bool,Bool}) = and_int(and_int(getfield(t, 1), getfield(t, 2)), getfield(t, 3))

@inline in(x, t::Tuple) = any(item -> item == x, t)

@inline findfirst(f::Function, t::Tuple) = find_from(f, t, 1)
@inline function findlast(f::Function, t::Tuple)
    i = find_from(f, reverse(t), 1)
    return i === nothing ? nothing : nfields(t) + 1 - i
end

find_from(f, ::Tuple{}, i::Int) = nothing
@inline find_from(f, t::Tuple, i::Int) = f(t[1]) ? i : find_from(f, tail(t), i + 1)

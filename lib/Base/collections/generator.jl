# Generators, `(f(x) for x in iter)`, and arrays seen as keys and values.

Generator(f, a, b, others...) = Generator(splat(f), zip(a, b, others...))
Generator(::Type{T}, iter::I) where {T,I} = Generator{I,Type{T}}(T, iter)

@inline function iterate(g::Generator, state...)
    next = iterate(g.iter, state...)
    next === nothing && return nothing
    return (g.f(next[1]), next[2])
end

@inline loop_start(g::Generator) = loop_start(g.iter)
@inline loop_more(g::Generator, state) = loop_more(g.iter, state)
@inline loop_item(g::Generator, state) = g.f(loop_item(g.iter, state))
@inline loop_next(g::Generator, state) = loop_next(g.iter, state)

length(g::Generator) = length(g.iter)
size(g::Generator) = size(g.iter)
axes(g::Generator) = axes(g.iter)
ndims(g::Generator) = ndims(g.iter)
keys(g::Generator) = keys(g.iter)
last(g::Generator) = g.f(last(g.iter))
isempty(g::Generator) = isempty(g.iter)
IteratorSize(::Type{<:Generator{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Generator}) = EltypeUnknown()

# Whether an iterator that changes as it goes has run out, found without advancing it; `missing` if that is not known.
isdone(itr, state...) = missing
isdone(g::Generator, state...) = isdone(g.iter, state...)

function peek end

pairs(collection) = Generator(=>, keys(collection), values(collection))
pairs(A::AbstractArray) = Pairs(A, keys(A))
pairs(style::IndexStyle, A::AbstractArray) = Pairs(A, keys(style, A))

IteratorSize(::Type{<:Pairs{<:Any,<:Any,I}}) where {I} = IteratorSize(I)
size(p::Pairs) = size(keys(p))
axes(p::Pairs) = axes(keys(p))
haskey(p::Pairs{<:Any,<:Any,<:Any,<:AbstractArray}, key) = key in keys(p)

function first(itr, n::Integer)
    n >= 0 || throw(ArgumentError("Number of elements must be non-negative"))
    return collect(Iterators.take(itr, n))
end

function last(itr, n::Integer)
    n >= 0 || throw(ArgumentError("Number of elements must be non-negative"))
    return reverse!(collect(Iterators.take(Iterators.reverse(itr), n)))
end

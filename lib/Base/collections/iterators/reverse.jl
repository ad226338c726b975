# Going backwards. A type supports this with a method of `iterate` for its `Reverse`.

struct Reverse{T}
    itr::T
end
reverse(itr) = Reverse(itr)

length(r::Reverse) = length(r.itr)
size(r::Reverse) = size(r.itr)
first(r::Reverse{<:Union{AbstractArray,AbstractString}}) = last(r.itr)
last(r::Reverse) = first(r.itr)
eltype(::Type{Reverse{T}}) where {T} = eltype(T)
IteratorSize(::Type{Reverse{T}}) where {T} = IteratorSize(T)
IteratorEltype(::Type{Reverse{T}}) where {T} = IteratorEltype(T)

reverse(r::Reverse) = r.itr
reverse(x::Union{Number,AbstractChar,Repeated}) = x
reverse(x::Union{AbstractRange,Pair}) = Base.reverse(x)
reverse(g::Generator) = Generator(g.f, reverse(g.iter))
reverse(f::Filter) = Filter(f.flt, reverse(f.itr))
reverse(c::Cycle) = Cycle(reverse(c.xs))
reverse(f::Flatten) = Flatten(Generator(reverse, reverse(f.it)))
reverse(p::ProductIterator) = ProductIterator(Base.map(reverse, p.iterators))
reverse(p::Pairs) = Pairs(values(p), reverse(keys(p)))
last(f::Union{Filter,Flatten}) = first(reverse(f))

function reverse(z::Zip)
    all(itr -> haslength(itr) && length(itr) == length(z), z.is) ||
        throw(ArgumentError("Cannot reverse zipped iterators of unknown, infinite, or unequal lengths"))
    return Zip(Base.map(reverse, z.is))
end

@inline function iterate(r::Reverse{<:Union{AbstractArray,Tuple,NamedTuple}}, i::Int=lastindex(r.itr))
    return i < firstindex(r.itr) ? nothing : (r.itr[i], i - 1)
end

function iterate(r::Reverse{<:AbstractString}, i::Int=lastindex(r.itr))
    return i < 1 ? nothing : (r.itr[i], prevind(r.itr, i))
end

@inline function iterate(r::Reverse{<:Enumerate}, state=(length(r),))
    next = iterate(reverse(r.itr.itr), tail(state)...)
    next === nothing && return nothing
    return (state[1], next[1]), (state[1] - 1, next[2])
end

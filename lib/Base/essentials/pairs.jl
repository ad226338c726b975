# Pair, and the view of a collection as keys and values that keyword arguments arrive in.

struct Pair{A,B}
    first::A
    second::B
end
const => = Pair

first(p::Pair) = p.first
last(p::Pair) = p.second
length(::Pair) = 2
firstindex(::Pair) = 1
lastindex(::Pair) = 2
eltype(::Type{Pair{A,B}}) where {A,B} = Union{A,B}
getindex(p::Pair, i::Integer) = getfield(p, convert(Int, i))
iterate(p::Pair, i::Int=1) = i > 2 ? nothing : (getfield(p, i), i + 1)
indexed_iterate(p::Pair, i::Int, state=1) = (getfield(p, i), i + 1)
splat_items(p::Pair) = (p.first, p.second)
reverse(p::Pair{A,B}) where {A,B} = Pair{B,A}(p.second, p.first)

(==)(p::Pair, q::Pair) = (p.first == q.first) & (p.second == q.second)
isequal(p::Pair, q::Pair) = isequal(p.first, q.first) & isequal(p.second, q.second)
isless(p::Pair, q::Pair) = isequal(p.first, q.first) ? isless(p.second, q.second) : isless(p.first, q.first)

convert(::Type{Pair{A,B}}, p::Pair) where {A,B} = Pair{A,B}(p.first, p.second)
convert(::Type{Pair{A,B}}, p::Pair{A,B}) where {A,B} = p
promote_rule(::Type{Pair{A,B}}, ::Type{Pair{C,D}}) where {A,B,C,D} = Pair{promote_type(A, C),promote_type(B, D)}

struct Pairs{K,V,I,A} <: AbstractDict{K,V}
    data::A
    itr::I # the keys, or `nothing` for those of a named tuple
end
Pairs(data, keys) = Pairs{eltype(keys),eltype(data),typeof(keys),typeof(data)}(data, keys)

pairs(t::Tuple) = Pairs(t, keys(t))
@inline function pairs(nt::NamedTuple{names,T}) where {names,T}
    return Core.new(Pairs{Symbol,keyword_eltype(T),Nothing,typeof(nt)}, nt, nothing)
end

keyword_eltype(::Type{Tuple{}}) = Union{}
keyword_eltype(T::Type) = eltype(T)

pairs(p::Pairs) = p
keys(p::Pairs) = getfield(p, :itr) === nothing ? keys(values(p)) : getfield(p, :itr)
values(p::Pairs) = getfield(p, :data)
length(p::Pairs) = length(keys(p))
isempty(p::Pairs) = isempty(keys(p))
haskey(p::Pairs, key) = key in keys(p)
haskey(p::Pairs{Symbol,<:Any,<:Any,<:NamedTuple}, key::Symbol) = haskey(values(p), key)
getindex(p::Pairs, key) = values(p)[key]
setindex!(p::Pairs, x, key) = (values(p)[key] = x; p)
get(p::Pairs, key, default) = haskey(p, key) ? values(p)[key] : default
get(default::Callable, p::Pairs, key) = haskey(p, key) ? values(p)[key] : default()

@inline function iterate(p::Pairs{K,V}, state...) where {K,V}
    next = iterate(keys(p), state...)
    next === nothing && return nothing
    return (Pair{K,V}(next[1], values(p)[next[1]]), next[2])
end

@inline merge(a::NamedTuple, p::Pairs{<:Any,<:Any,<:Any,<:NamedTuple}) = merge(a, values(p))

macro Kwargs(fields)
    return :(let T = $(esc(Expr(:macrocall, GlobalRef(Base, Symbol("@NamedTuple")), __source__, fields)))
        Pairs{Symbol,eltype(T),Nothing,T}
    end)
end

# Tuples: indexing, making, converting and comparing them.
#
# Functions on tuples recurse, so that inference knows each element's type. Past LONG_TUPLE elements they loop.

const LONG_TUPLE = 64

length(t::Tuple) = nfields(t)
isempty(t::Tuple) = eq_int(nfields(t), 0)
firstindex(t::Tuple) = 1
lastindex(t::Tuple) = nfields(t)
size(t::Tuple, d::Integer) = d == 1 ? nfields(t) : throw(ArgumentError(LazyString("invalid tuple dimension ", d)))
keys(t::Tuple) = OneTo(nfields(t))
axes(t::Tuple) = (OneTo(nfields(t)),)
eachindex(t::Tuple) = OneTo(nfields(t))
nextind(t::Tuple, i::Integer) = Int(i) + 1
prevind(t::Tuple, i::Integer) = Int(i) - 1
empty(t::Tuple) = ()

iterate(t::Tuple, i::Int=1) = is_within(i, nfields(t)) ? (getfield(t, i), add_int(i, 1)) : nothing

getindex(t::Tuple, i::Int) = getfield(t, i)
getindex(t::Tuple, i::Integer) = getfield(t, Int(i))
getindex(t::Tuple, ::Colon) = t
getindex(t::Tuple, indices::AbstractVector{<:Integer}) = tuple_at(t, indices)
@inline getindex(t::Tuple, r::AbstractRange{<:Integer}) = tuple_slice(t, Int(first(r)), Int(step(r)), Int(length(r)))

function tuple_at(t::Tuple, indices::AbstractVector)
    eltype(indices) === Bool || return ([t[i] for i in indices]...,)
    length(indices) == nfields(t) || throw(BoundsError(t, indices))
    return tuple_at(t, findall(indices))
end

@inline function tuple_slice(t::Tuple, start::Int, stride::Int, count::Int)
    return ntuple(i -> getfield(t, start + (i - 1) * stride), count)
end

get(t::Tuple, i::Integer, default) = 1 <= i <= nfields(t) ? t[i] : default
get(default::Callable, t::Tuple, i::Integer) = 1 <= i <= nfields(t) ? t[i] : default()

@inline function setindex(t::Tuple, x, i::Integer)
    @boundscheck 1 <= i <= nfields(t) || throw(BoundsError(t, i))
    return ntuple(k -> Core.ifelse(k == i, x, getfield(t, k)), Val(nfields(t)))
end

first(t::Tuple) = getfield(t, 1)
first(::Tuple{}) = throw(ArgumentError("tuple must be non-empty"))
last(t::Tuple) = getfield(t, nfields(t))

argtail(x, others...) = others
tail(t::Tuple) = argtail(t...)
tail(::Tuple{}) = throw(ArgumentError("Cannot call tail on an empty tuple."))
front(t::Tuple) = tuple_take(t, Val(nfields(t) - 1))
front(::Tuple{}) = throw(ArgumentError("Cannot call front on an empty tuple."))

@inline tuple_take(t::Tuple, ::Val{N}) where {N} = ntuple(i -> getfield(t, i), Val(N))
@inline tuple_drop(t::Tuple, ::Val{N}) where {N} = ntuple(i -> getfield(t, i + N), Val(max(nfields(t) - N, 0)))

rest(t::Tuple) = t
@inline rest(t::Tuple, i::Int) = tuple_drop(t, Val(i - 1))

@inline function split_rest(t::Tuple, n::Int, i::Int=1)
    kept = nfields(t) - n
    kept >= i - 1 || throw(ArgumentError("the tuple has too few items to destructure"))
    return rest(tuple_take(t, Val(kept)), i), tuple_drop(t, Val(kept))
end

ntuple(f, ::Val{0}) = ()
@inline ntuple(f, ::Val{1}) = (f(1),)
@inline ntuple(f, ::Val{2}) = (f(1), f(2))
@inline ntuple(f, ::Val{3}) = (f(1), f(2), f(3))
@inline ntuple(f, ::Val{4}) = (f(1), f(2), f(3), f(4))

@inline @generated function ntuple(f, ::Val{N}) where {N}
    0 <= N::Int <= 1024 || return :(ntuple_by_loop(f, N))
    items = Expr(:tuple)
    for i in 1:N
        push!(items.args, Expr(:call, :f, i))
    end
    return items
end

@inline function ntuple(f, count::Integer)
    n = count isa Int ? count : Int(count)
    n === 0 && return ()
    n === 1 && return (f(1),)
    n === 2 && return (f(1), f(2))
    n === 3 && return (f(1), f(2), f(3))
    return is_within(n, LONG_TUPLE) ? ntuple(f, Val(n)) : ntuple_by_loop(f, n)
end

@noinline function ntuple_by_loop(f, n::Int)
    n >= 0 || throw(ArgumentError(LazyString("tuple length should be ≥ 0, got ", n)))
    items = Vector{Any}(undef, n)
    for i in 1:n
        items[i] = f(i)
    end
    return (items...,)
end

@inline function fill_to_length(t::Tuple, x, ::Val{N}) where {N}
    nfields(t) <= N || throw(ArgumentError(LazyString("a tuple of ", nfields(t), " items cannot be padded to ", N)))
    return (t..., ntuple(Returns(x), Val(N - nfields(t)))...)
end

eltype(::Type{T}) where {T<:Tuple} = tuple_eltype(T)

@foldable function tuple_eltype(T::Type)
    T isa Union && return promote_typejoin(tuple_eltype(T.a), tuple_eltype(T.b))
    result = Union{}
    for i in 1:length(unwrap_unionall(T).parameters)
        result = promote_typejoin(result, fieldtype(T, i))
    end
    return result
end

# Whether a tuple of type `T` may have `n` elements.
@foldable allows_length(T::Type, n::Int) = typeintersect(T, NTuple{n,Any}) !== Union{}

@inline function convert(::Type{T}, t::Tuple) where {T<:Tuple}
    t isa T && return t
    allows_length(T, nfields(t)) || throw(MethodError(convert, (T, t)))
    return ntuple(ElementConverter{T,typeof(t)}(t), Val(nfields(t)))::T
end

struct ElementConverter{T,S}
    items::S
end
@inline (c::ElementConverter{T})(i::Int) where {T} = convert(fieldtype(T, i), getfield(c.items, i))

Tuple(t::Tuple) = t
Tuple(itr) = (itr...,)
(::Type{T})(t::Tuple) where {T<:Tuple} = convert(T, t)
(::Type{T})(itr) where {T<:Tuple} = convert(T, leading_items(itr, Val(fixed_length(T))))

@foldable fixed_length(T::Type) = isvatuple(T) ? nothing : length(unwrap_unionall(T).parameters)

leading_items(itr, ::Val{nothing}) = (itr...,)
leading_items(itr, count::Val{N}) where {N} = N > LONG_TUPLE ? (Iterators.take(itr, N)...,) : take_items(itr, count)

take_items(itr, ::Val{0}, state...) = ()
@inline function take_items(itr, ::Val{N}, state...) where {N}
    next = iterate(itr, state...)
    next === nothing && throw(ArgumentError("too few elements for the tuple type"))
    return (next[1], take_items(itr, Val(N - 1), next[2])...)
end

@inline (==)(a::Tuple, b::Tuple) = nfields(a) == nfields(b) && all(map(==, a, b))
@inline isequal(a::Tuple, b::Tuple) = nfields(a) == nfields(b) && all(map(isequal, a, b))

@inline function isless(a::Tuple, b::Tuple)
    (nfields(a) == 0 || nfields(b) == 0) && return nfields(a) < nfields(b)
    return isless(a[1], b[1]) || (isequal(a[1], b[1]) && isless(tail(a), tail(b)))
end

@inline function (<)(a::Tuple, b::Tuple)
    (nfields(a) == 0 || nfields(b) == 0) && return nfields(a) < nfields(b)
    same = a[1] == b[1]
    same === missing && return missing
    return same ? tail(a) < tail(b) : a[1] < b[1]
end

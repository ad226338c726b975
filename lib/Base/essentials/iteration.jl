# What `for`, destructuring and splatting do with any iterable, and the traits of one.

loop_start(itr) = iterate(itr)
loop_more(itr, state) = not_int(state === nothing)
loop_item(itr, state) = getfield(state, 1)
loop_next(itr, state) = iterate(itr, getfield(state, 2))
loop_range(colon, start, step, stop) = colon(start, step, stop)

loop_start(t::Tuple) = 0
loop_more(t::Tuple, done::Int) = lt_int(done, nfields(t))
loop_item(t::Tuple, done::Int) = getfield(t, add_int(done, 1))
loop_next(t::Tuple, done::Int) = add_int(done, 1)

indexed_iterate(t::Tuple, i::Int, state=1) = (getfield(t, i), add_int(i, 1))
indexed_iterate(a::Array, i::Int, state=1) = (a[i], add_int(i, 1))

function indexed_iterate(itr, i::Int)
    next = iterate(itr)
    next === nothing && throw(BoundsError(itr, i))
    return next
end

function indexed_iterate(itr, i::Int, state)
    next = iterate(itr, state)
    next === nothing && throw(BoundsError(itr, i))
    return next
end

# What `b` gets in `a, b... = itr`, given the state after the items before it.
rest(itr, state...) = Iterators.rest(itr, state...)
rest(a::AbstractArray, state...) = collect(Iterators.rest(a, state...))
rest(a::Array, i::Int=1) = a[i:length(a)]

# Splits off the last `n` items, for `a, b..., c = itr`.
function split_rest(itr, n::Int, state...)
    items = rest(itr, state...)
    items isa Union{AbstractVector,AbstractString,NamedTuple} || (items = collect(items))
    kept = length(items) - n
    kept >= 0 || throw(ArgumentError("the iterator has too few items to destructure"))
    items isa AbstractString && return first(items, kept), last(items, n)
    items isa NamedTuple && return items[keys(items)[1:kept]], items[keys(items)[kept+1:end]]
    return items[1:kept], items[kept+1:end]
end

splat_items(t::Tuple) = t
splat_items(x::Number) = (x,)
splat_items(items::Vector{Any}) = items

function splat_items(itr)
    items = Vector{Any}()
    for x in itr
        push!(items, x)
        length(items) > 1 << 23 && break  # which is more than a call takes
    end
    return items
end

# What the compiler makes of `f(xs..., ys...)` where the items of each come as a tuple.
apply_listed(f::F, collections...) where {F} = Core.apply(f, map(splat_items, collections)...)

eltype(x) = eltype(typeof(x))
eltype(::Type) = Any
eltype(::Type{Union{}}) = throw(ArgumentError("Union{} has no elements"))
eltype(::Type{<:AbstractArray{T}}) where {T} = @isdefined(T) ? T : Any

IteratorSize(x) = IteratorSize(typeof(x))
IteratorSize(::Type) = HasLength()
IteratorSize(::Type{Any}) = SizeUnknown()
IteratorSize(::Type{<:AbstractArray{<:Any,N}}) where {N} = HasShape{N}()
IteratorEltype(x) = IteratorEltype(typeof(x))
IteratorEltype(::Type) = HasEltype()
IteratorEltype(::Type{Any}) = EltypeUnknown()
haslength(itr) = IteratorSize(itr) isa Union{HasShape,HasLength}

isempty(itr) = iterate(itr) === nothing
values(itr) = itr

function first(itr)
    next = iterate(itr)
    next === nothing && throw(ArgumentError("collection must be non-empty"))
    return getfield(next, 1)
end

last(collection) = collection[end]

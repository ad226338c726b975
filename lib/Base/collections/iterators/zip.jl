# Going through several iterators in step: `enumerate`, `zip` and `map`.

struct Enumerate{I}
    itr::I
end
enumerate(itr) = Enumerate(itr)

length(e::Enumerate) = length(e.itr)
size(e::Enumerate) = size(e.itr)
axes(e::Enumerate) = axes(e.itr)
last(e::Enumerate) = (length(e.itr), last(e.itr))
isdone(e::Enumerate, state=(0,)) = isdone(e.itr, tail(state)...)
eltype(::Type{Enumerate{I}}) where {I} = tuple_type(Int, eltype(I))
IteratorSize(::Type{Enumerate{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{Enumerate{I}}) where {I} = IteratorEltype(I)

@inline function iterate(e::Enumerate, state=(1,))
    next = iterate(e.itr, tail(state)...)
    next === nothing && return nothing
    return (state[1], next[1]), (state[1] + 1, next[2])
end

@inline loop_start(e::Enumerate) = (1, loop_start(e.itr))
@inline loop_more(e::Enumerate, state) = loop_more(e.itr, state[2])
@inline loop_item(e::Enumerate, state) = (state[1], loop_item(e.itr, state[2]))
@inline loop_next(e::Enumerate, state) = (state[1] + 1, loop_next(e.itr, state[2]))

## What a tuple of iterators has in common

tuple_type(types...) = Tuple{types...}
@foldable item_tuple_type(Is::Type) = Tuple{Base.map(eltype, fieldtypes(Is))...}

@foldable function common_eltype_trait(Is::Type)
    return all(I -> IteratorEltype(I) isa HasEltype, fieldtypes(Is)) ? HasEltype() : EltypeUnknown()
end

## zip

struct Zip{Is<:Tuple}
    is::Is
end
zip(iterators...) = Zip(iterators)

zipped_size(a, b) = a isa SizeUnknown || b isa SizeUnknown ? SizeUnknown() : a === b ? a : HasLength()

@foldable function IteratorSize(::Type{Zip{Is}}) where {Is}
    return Is === Tuple{} ? IsInfinite() : afoldl(zipped_size, Base.map(IteratorSize, fieldtypes(Is))...)
end

eltype(::Type{Zip{Is}}) where {Is} = item_tuple_type(Is)
IteratorEltype(::Type{Zip{Is}}) where {Is} = common_eltype_trait(Is)

function length(z::Zip)
    IteratorSize(z) isa IsInfinite && throw(ArgumentError("iterator is of undefined length"))
    return minimum(Base.map(itr -> IteratorSize(itr) isa IsInfinite ? typemax(Int) : length(itr), z.is))
end

shared_axes(a::Tuple{OneTo}, b::Tuple{OneTo}) = (OneTo(min(length(a[1]), length(b[1]))),)
shared_axes(a::Tuple, b::Tuple) = promote_shape(a, b)
axes(z::Zip) = afoldl(shared_axes, Base.map(axes, z.is)...)
size(z::Zip) = Base.map(length, axes(z))
ndims(z::Zip) = length(axes(z))
last(z::Zip) = Base.map(itr -> first(drop(itr, length(z) - 1)), z.is)

isdone(z::Zip) = any(itr -> isdone(itr) === true, z.is) ? true : missing
isdone(z::Zip, states) = any(Base.map((itr, s) -> isdone(itr, s) === true, z.is, states)) ? true : missing

@inline iterate(z::Zip) = zip_step(z.is, Base.map(_ -> (), z.is))
@inline iterate(z::Zip, states::Tuple) = zip_step(z.is, Base.map(tuple, states))

# Iterators that change as they go are advanced last, so that they lose no item when another has run out.
@inline function zip_step(iterators::Tuple, states::Tuple)
    done = Base.map((itr, state) -> isdone(itr, state...), iterators, states)
    any(d -> d === true, done) && return nothing
    early = step_unless_known(iterators, states, done)
    early === nothing && return nothing
    steps = Base.map((itr, state, step) -> step === missing ? iterate(itr, state...) : step, iterators, states, early)
    return Base.map(step -> step[1], steps), Base.map(step -> step[2], steps)
end

step_unless_known(::Tuple{}, ::Tuple{}, ::Tuple{}) = ()
@inline function step_unless_known(iterators::Tuple, states::Tuple, done::Tuple)
    step = done[1] === missing ? iterate(iterators[1], states[1]...) : missing
    step === nothing && return nothing
    others = step_unless_known(tail(iterators), tail(states), tail(done))
    return others === nothing ? nothing : (step, others...)
end

# Looking ahead in an array or a tuple changes nothing, so these run as plain counted loops.
const IndexedZip = Zip{<:Tuple{Vararg{Union{Array,AbstractRange,SubArray,Tuple}}}}

@inline loop_start(z::IndexedZip) = Base.map(loop_start, z.is)
@inline loop_more(z::IndexedZip, states) = all(Base.map(loop_more, z.is, states))
@inline loop_item(z::IndexedZip, states) = Base.map(loop_item, z.is, states)
@inline loop_next(z::IndexedZip, states) = Base.map(loop_next, z.is, states)

map(f, itr, others...) = Generator(f, itr, others...)

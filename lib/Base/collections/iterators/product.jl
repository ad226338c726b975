# Every combination of the items of several iterators, the first varying fastest.

struct ProductIterator{Is<:Tuple}
    iterators::Is
end
product(iterators...) = ProductIterator(iterators)

rank_of(::HasLength) = 1
rank_of(::HasShape{N}) where {N} = N

@foldable function IteratorSize(::Type{ProductIterator{Is}}) where {Is}
    sizes = Base.map(IteratorSize, fieldtypes(Is))
    any(s -> s isa SizeUnknown, sizes) && return SizeUnknown()
    any(s -> s isa IsInfinite, sizes) && return IsInfinite()
    return HasShape{afoldl(+, 0, Base.map(rank_of, sizes)...)}()
end

eltype(::Type{ProductIterator{Is}}) where {Is} = item_tuple_type(Is)
IteratorEltype(::Type{ProductIterator{Is}}) where {Is} = common_eltype_trait(Is)

function factor_axes(itr)
    haslength(itr) || throw(ArgumentError("Cannot compute the size of an object of type $(typeof(itr))"))
    return IteratorSize(itr) isa HasShape ? axes(itr) : (OneTo(length(itr)),)
end

axes(p::ProductIterator) = afoldl((known, itr) -> (known..., factor_axes(itr)...), (), p.iterators...)
size(p::ProductIterator) = Base.map(length, axes(p))
ndims(p::ProductIterator) = length(axes(p))
length(p::ProductIterator) = afoldl(Base.checked_mul, 1, size(p)...)
last(p::ProductIterator) = Base.map(last, p.iterators)

# The state holds each iterator's current item and its own state.
@inline iterate(p::ProductIterator) = with_items(first_steps(p.iterators))
@inline iterate(p::ProductIterator, steps::Tuple) = with_items(next_steps(p.iterators, steps))

with_items(::Nothing) = nothing
@inline with_items(steps::Tuple) = (Base.map(step -> step[1], steps), steps)

first_steps(::Tuple{}) = ()
@inline function first_steps(iterators::Tuple)
    step = iterate(iterators[1])
    step === nothing && return nothing
    others = first_steps(tail(iterators))
    return others === nothing ? nothing : (step, others...)
end

next_steps(::Tuple{}, ::Tuple{}) = nothing
@inline function next_steps(iterators::Tuple, steps::Tuple)
    step = iterate(iterators[1], steps[1][2])
    step === nothing || return (step, tail(steps)...)
    others = next_steps(tail(iterators), tail(steps))
    others === nothing && return nothing
    restarted = iterate(iterators[1])
    return restarted === nothing ? nothing : (restarted, others...)
end

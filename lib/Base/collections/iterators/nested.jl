# Joining iterators into one, cutting one into pieces, and running totals.

struct Flatten{I}
    it::I
end
flatten(itr) = Flatten(itr)
flatmap(f, iterators...) = flatten(map(f, iterators...))

eltype(::Type{Flatten{I}}) where {I} = eltype(I) === Union{} ? Union{} : eltype(eltype(I))

@foldable function eltype(::Type{Flatten{I}}) where {I<:Union{Tuple,NamedTuple}}
    return afoldl(promote_typejoin, Union{}, Base.map(eltype, fieldtypes(I))...)
end

@foldable function IteratorEltype(::Type{Flatten{I}}) where {I}
    I <: Union{Tuple,NamedTuple} && return common_eltype_trait(I)
    IteratorEltype(I) isa HasEltype || return EltypeUnknown()
    return eltype(I) === Union{} ? HasEltype() : IteratorEltype(eltype(I))
end

# The length of every `T`, or `nothing` if they differ.
@foldable function length_of_each(T::Type)
    return T === Union{} ? 0 : T <: Number ? 1 : T <: Tuple && Core.field_count(T) >= 0 ? fieldcount(T) : nothing
end

@foldable function IteratorSize(::Type{Flatten{I}}) where {I}
    is_regular = IteratorSize(I) isa Union{HasLength,HasShape} && length_of_each(eltype(I)) !== nothing
    return is_regular ? HasLength() : SizeUnknown()
end

function length(f::Flatten)
    IteratorSize(f) isa HasLength ||
        throw(ArgumentError("Iterates of the argument to Flatten are not known to have constant length"))
    return length(f.it) * length_of_each(eltype(f.it))
end

@inline iterate(f::Flatten) = first_inner_item(f.it, iterate(f.it))

@inline function iterate(f::Flatten, (outer_state, inner, inner_state))
    next = iterate(inner, inner_state)
    next === nothing && return first_inner_item(f.it, iterate(f.it, outer_state))
    return next[1], (outer_state, inner, next[2])
end

@inline function first_inner_item(outer, step)
    while step !== nothing
        next = iterate(step[1])
        next === nothing || return next[1], (step[2], step[1], next[2])
        step = iterate(outer, step[2])
    end
    return nothing
end

struct PartitionIterator{T}
    c::T
    n::Int
end

function partition(collection, n::Integer)
    n >= 1 || throw(ArgumentError("cannot create partitions of length $n"))
    return PartitionIterator(collection, Int(n))
end

length(p::PartitionIterator) = cld(length(p.c), p.n)
IteratorSize(::Type{PartitionIterator{T}}) where {T} = IteratorSize(T) isa HasShape ? HasLength() : IteratorSize(T)
eltype(::Type{PartitionIterator{T}}) where {T} = Vector{eltype(T)}
eltype(::Type{PartitionIterator{T}}) where {T<:AbstractArray} = AbstractVector{eltype(T)}
eltype(::Type{PartitionIterator{T}}) where {T<:AbstractString} = T <: SubString ? T : SubString{T}
IteratorEltype(::Type{PartitionIterator{T}}) where {T} = T <: AbstractArray ? EltypeUnknown() : IteratorEltype(T)

piece_of(r::AbstractRange, span) = r[span]
piece_of(A::AbstractArray, span) = view(A, span)

function iterate(p::PartitionIterator{<:AbstractArray}, start::Int=firstindex(p.c))
    start > lastindex(p.c) && return nothing
    stop = start + min(p.n - 1, lastindex(p.c) - start)
    return piece_of(p.c, start:stop), stop + 1
end

function iterate(p::PartitionIterator{<:AbstractString}, start::Int=1)
    start > ncodeunits(p.c) && return nothing
    stop = min(nextind(p.c, start, p.n - 1), lastindex(p.c))
    return SubString(p.c, start, stop), nextind(p.c, stop)
end

# The state is a tuple of the collection's state, which is empty at the start, or `nothing` after a short piece.
function iterate(p::PartitionIterator, state=())
    state === nothing && return nothing
    piece = Vector{eltype(p.c)}()
    next = iterate(p.c, state...)
    while next !== nothing
        push!(piece, next[1])
        length(piece) == p.n && return piece, (next[2],)
        next = iterate(p.c, next[2])
    end
    return isempty(piece) ? nothing : (piece, nothing)
end

struct Accumulate{F,I,T}
    f::F
    itr::I
    init::T
end
accumulate(f, itr; init=NotGiven()) = Accumulate(f, itr, init)

length(a::Accumulate) = length(a.itr)
size(a::Accumulate) = size(a.itr)
IteratorSize(::Type{<:Accumulate{<:Any,I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Accumulate}) = EltypeUnknown()

@inline function iterate(a::Accumulate, state=(a.init,))
    next = iterate(a.itr, tail(state)...)
    next === nothing && return nothing
    total = state[1] isa NotGiven ? Base.reduce_first(a.f, next[1]) : a.f(state[1], next[1])
    return total, (total, next[2])
end

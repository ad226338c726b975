# An iterator that remembers how far it has got, so that each item comes out once.

mutable struct Stateful{T,S}
    itr::T
    next::Union{S,Nothing} # the item that comes out next, and the state after it
end

function Stateful(itr::T) where {T}
    return Stateful{T,Base.nonnothingtype(step_type(T))}(itr, iterate(itr))
end

# What `iterate` gives, as far as inference knows, provided that it stays the same from step to step.
function step_type(::Type{T}) where {T}
    first_type = Core.return_type(iterate, Tuple{T})
    is_steady = Core.return_type(second_step, Tuple{T}) <: first_type
    return is_steady && isconcretetype(Base.nonnothingtype(first_type)) ? first_type : Any
end
second_step(itr) = iterate(itr, something(iterate(itr))[2])

function reset!(s::Stateful, itr=s.itr)
    s.itr = itr
    s.next = iterate(itr)
    return s
end

function popfirst!(s::Stateful)
    next = s.next
    next === nothing && throw(EOFError())
    s.next = iterate(s.itr, next[2])
    return next[1]
end

peek(s::Stateful, otherwise=nothing) = s.next === nothing ? otherwise : s.next[1]
iterate(s::Stateful, state=nothing) = s.next === nothing ? nothing : (popfirst!(s), nothing)
isdone(s::Stateful, state=nothing) = s.next === nothing
isempty(s::Stateful) = s.next === nothing

eltype(::Type{<:Stateful{T}}) where {T} = eltype(T)
IteratorEltype(::Type{<:Stateful{T}}) where {T} = IteratorEltype(T)
IteratorSize(::Type{<:Stateful{T}}) where {T} = IteratorSize(T) isa IsInfinite ? IsInfinite() : SizeUnknown()

# A collection without its missing values. The others keep their indices.

struct SkipMissing{T}
    x::T
end
skipmissing(itr) = SkipMissing(itr)

IteratorSize(::Type{<:SkipMissing}) = SizeUnknown()
IteratorEltype(::Type{SkipMissing{T}}) where {T} = IteratorEltype(T)
eltype(::Type{SkipMissing{T}}) where {T} = nonmissingtype(eltype(T))

function iterate(itr::SkipMissing, state...)
    next = iterate(itr.x, state...)
    while next !== nothing && next[1] === missing
        next = iterate(itr.x, next[2])
    end
    return next
end

eachindex(itr::SkipMissing) = Iterators.filter(i -> itr.x[i] !== missing, eachindex(itr.x))
keys(itr::SkipMissing) = Iterators.filter(i -> itr.x[i] !== missing, keys(itr.x))
filter(f, itr::SkipMissing) = filter(f, collect(itr))

function getindex(itr::SkipMissing, indices...)
    item = itr.x[indices...]
    item === missing && throw(MissingException(LazyString("the value at index ", indices, " is missing")))
    return item
end

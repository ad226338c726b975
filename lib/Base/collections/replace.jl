# Replacing the items of a collection.

# What the first pair whose left side equals `x` makes of it.
replacement(x) = x
@inline replacement(x, p::Pair, others::Pair...) = isequal(p.first, x) ? p.second : replacement(x, others...)

function replacement_limit(count::Union{Integer,Nothing})
    count === nothing && return typemax(Int)
    count >= 0 || throw(DomainError(count, "`count` must not be negative"))
    return Int(min(count, typemax(Int)))
end

replace!(A, pairs::Pair...; count=nothing) = replace!(x -> replacement(x, pairs...), A; count)
replace!(new::Callable, A; count=nothing) = replace_into!(new, A, A, replacement_limit(count))

function replace(A, pairs::Pair...; count=nothing)
    new = x -> replacement(x, pairs...)
    A isa Tuple && return replace(new, A; count)
    T = count === nothing ? afoldl(without_singleton, eltype(A), pairs...) : eltype(A)
    U = promote_type(T, map(p -> fieldtype(typeof(p), 2), pairs)...)
    return replace_into!(new, container_for(A, U), A, replacement_limit(count))
end

function replace(new::Callable, A; count=nothing)
    T = promote_type(eltype(A), promote_op(new, eltype(A)))
    A isa AbstractDict && !(T <: Pair) && return replace!(new, copy(A); count)
    return replace_into!(new, container_for(A, T), A, replacement_limit(count))
end

function replace(new::Callable, t::Tuple; count=nothing)
    return count === nothing ? map(new, t) : (replace!(new, Any[t...]; count)...,)
end

# Replacing every `missing` or `nothing` leaves none.
function without_singleton(::Type{T}, ::Pair{K}) where {T,K}
    return issingletontype(K) && T isa Union ? typesplit(T, K) : T
end

container_for(A::AbstractArray, ::Type{T}) where {T} = similar(A, T)
container_for(s::AbstractSet, ::Type{T}) where {T} = emptymutable(s, T)
container_for(d::AbstractDict, ::Type{T}) where {T} = empty(d, fieldtype(T, 1), fieldtype(T, 2))

function replace_into!(new, dest::AbstractArray, A::AbstractArray, limit::Int)
    limit >= length(A) && return map!(new, dest, A)
    for i in eachindex(A)
        x = A[i]
        y = limit > 0 ? new(x) : x
        limit -= y !== x
        dest[i] = y
    end
    return dest
end

# All replaced items go before any new one comes, since a new one may equal another that is replaced.
function replace_into!(new, dest::Union{AbstractSet,AbstractDict}, source, limit::Int)
    kept, added = Any[], Any[]
    for x in source
        y = length(added) < limit ? new(x) : x
        push!(y === x ? kept : added, y)
    end
    empty!(dest)
    foreach(x -> push!(dest, x), append!(kept, added))
    return dest
end

# Distinct items, as `isequal` tells them apart.

# A function that is true of an item the first time that `f` gives its value.
function first_sighting(f, ::Type{T}) where {T}
    K = f === identity ? T : promote_op(f, T)
    seen = Set{isconcretetype(K) ? K : Any}()
    return x -> !in!(f(x), seen)
end

unique(itr) = unique(identity, itr)
unique(r::AbstractRange) = allunique(r) ? r : r[1:1]

function unique(f, itr)
    items = with_eltype(itr)
    return collect(eltype(items), Iterators.filter(first_sighting(f, eltype(items)), items))
end

function unique(A::AbstractArray; dims=:)
    dims === (:) && return unique(identity, A)
    dims <= ndims(A) || return copy(A)
    return copy(selectdim(A, dims, unique(i -> selectdim(A, dims, i), axes(A, dims))))
end

unique!(v::AbstractVector) = unique!(identity, v)
unique!(f, v::AbstractVector) = filter!(first_sighting(f, eltype(v)), v)
unique!(s::Union{AbstractSet,AbstractDict}) = s

allunique(itr) = allunique(identity, itr)
allunique(f, itr) = all(first_sighting(f, eltype(itr)), itr)
allunique(::Union{AbstractSet,AbstractDict}) = true
allunique(::Tuple{}) = true

function allunique(t::Tuple)
    nfields(t) > LONG_TUPLE && return allunique(identity, t)
    return !any(isequal(t[1]), tail(t)) && allunique(tail(t))
end

allequal(f, itr) = allequal(Generator(f, itr))

function allequal(itr)
    next = iterate(itr)
    return next === nothing || all(isequal(next[1]), Iterators.rest(itr, next[2]))
end

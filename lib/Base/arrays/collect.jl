# Building arrays from iterators: `collect`, comprehensions, `map` and `filter`.
#
# Where an iterator does not declare its element type, the first item gives it, and the array is widened
# when a later one does not fit. Only an empty result needs inference.

collect(itr) = collect_with(new_array, itr)
collect(A::AbstractArray{T}) where {T} = copy_elements!(new_array(T, to_shape(size(A))), A)
collect(::Type{T}, itr) where {T} = collect_into!(new_array(T, planned_size(itr)), itr)
collect(::Type{T}, A::AbstractArray) where {T} = copy_elements!(new_array(T, to_shape(size(A))), A)
collect_similar(A::AbstractArray, itr) =
    collect_with((T, dims) -> similar(A, T, IteratorSize(itr) isa HasShape ? axes(itr) : dims), itr)

function planned_size(itr)
    kind = IteratorSize(itr)
    kind isa HasShape && return to_shape(size(itr))
    kind isa HasLength && return (Int(length(itr)),)
    kind isa IsInfinite && throw(ArgumentError("cannot collect an infinite iterator"))
    return (0,)
end

@inline function put_item!(dest::AbstractArray, k::Int, x, itr)
    haslength(itr) ? (dest[firstindex(dest)+k-1] = x) : push!(dest, x)
    return nothing
end

function collect_into!(dest::AbstractArray, itr)
    k = 0
    for x in itr
        put_item!(dest, k += 1, x, itr)
    end
    return dest
end

first_item(itr) = loop_item(itr, loop_start(itr))

# The element type for an empty result.
item_type(itr) =
    IteratorEltype(itr) isa HasEltype ? eltype(itr) : joined_type(Core.return_type(first_item, Tuple{typeof(itr)}))

# A union as widening would have arrived at it.
@foldable joined_type(T::Type) = T isa Union ? promote_typejoin(joined_type(T.a), joined_type(T.b)) : T

# `make(T, dims)` gives an array to fill.
function collect_with(make::F, itr) where {F}
    dims = planned_size(itr)
    IteratorEltype(itr) isa HasEltype && return collect_into!(make(eltype(itr), dims), itr)
    state = loop_start(itr)
    loop_more(itr, state) || return make(item_type(itr), dims)
    x = loop_item(itr, state)
    dest = make(typeof(x), dims)
    put_item!(dest, 1, x, itr)
    return collect_rest!(make, dest, itr, loop_next(itr, state), 2)
end

function collect_rest!(make::F, dest::AbstractArray{T}, itr, state, k::Int) where {F,T}
    while loop_more(itr, state)
        x = loop_item(itr, state)
        if !(x isa T)
            wider = copyto!(make(promote_typejoin(T, typeof(x)), size(dest)), firstindex(dest), dest, firstindex(dest),
                k - 1)
            put_item!(wider, k, x, itr)
            return collect_rest!(make, wider, itr, loop_next(itr, state), k + 1)
        end
        put_item!(dest, k, x, itr)
        state = loop_next(itr, state)
        k += 1
    end
    return dest
end

## map

map(f, itr) = collect(Generator(f, itr))
map(f, A::AbstractArray) = is_local(A) ? collect_similar(A, Generator(f, A)) : broadcast_preserving_zero_d(f, A)
map(f, a, b, rest...) = collect(Generator(items -> f(items...), zip(a, b, rest...)))

function map(f, A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    arrays = (A, B, rest...)
    if any(X -> axes(X) != axes(A), arrays)
        all(X -> ndims(X) == ndims(A), arrays) && ndims(A) > 1 && foreach(X -> promote_shape(A, X), arrays)
        n = minimum(length, arrays)
        return map(f, map(X -> unsafe_view(X, firstindex(X):(firstindex(X)+n-1)), arrays)...)
    end
    all(is_local, arrays) || return broadcast_preserving_zero_d(f, arrays...)
    indices = IndexStyle(arrays...) isa IndexLinear ? LinearIndices(A) : CartesianIndices(A)
    items = Generator(i -> f(map(X -> @inbounds(X[i]), arrays)...), indices)
    return all(X -> X isa BitArray, arrays) ? collect_similar(A, items) : collect(items)
end

# It stops at the end of the shortest array.
function map!(f, dest::AbstractArray, A::AbstractArray, rest::AbstractArray...)
    arrays = (A, rest...)
    all(X -> axes(X) == axes(dest), arrays) && return broadcast!(f, dest, arrays...)
    n = min(length(dest), minimum(length, arrays))
    head(X) = unsafe_view(X, firstindex(X):(firstindex(X)+n-1))
    broadcast!(f, head(dest), map(head, arrays)...)
    return dest
end
map!(f, A::AbstractArray) = map!(f, A, A)

function foreach(f, itr)
    for x in itr
        f(x)
    end
    return nothing
end
foreach(f, a, b, rest...) = foreach(items -> f(items...), zip(a, b, rest...))

## filter

filter(f) = Fix1(filter, f)
filter(f, A::AbstractArray) = A[map(x -> f(x)::Bool, A)]

function filter(f, A::Array{T}) where {T}
    kept = Vector{T}()
    for x in A
        f(x) && push!(kept, x)
    end
    return kept
end

function filter!(f, v::AbstractVector)
    next = firstindex(v)
    for x in v
        if f(x)
            @inbounds v[next] = x
            next += 1
        end
    end
    return resize!(v, next - firstindex(v))
end

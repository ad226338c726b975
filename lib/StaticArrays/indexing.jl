# Reading and writing elements. A slice is static if its indices are scalars, colons or static vectors.

# A BoundsError shows only its array's type, so a kernel need not send the elements.
@inline reported(A) = A isa MArray && Core.target() !== :host && isbitstype(eltype(A)) ? Core.new(typeof(A)) : A

@inline function getindex(A::Union{TupleArray,FieldArray}, i::Int)
    @boundscheck Base.is_within(i, length(A)) || throw(BoundsError(reported(A), (i,)))
    return @inbounds A isa FieldArray ? getfield(A, i) : element_at(A, i)
end

# Beyond this length, an MArray's elements are reached through its address and not by copying its tuple.
const LONGEST_COPIED = 16

is_addressed(A::TupleArray) = A isa MArray && length(A) > LONGEST_COPIED && isbitstype(eltype(A))
address(A::MArray) = Core.bitcast(Ptr{eltype(A)}, Core.data_pointer(A))

@propagate_inbounds element_at(A::TupleArray, i::Int) = is_addressed(A) ? Core.load(A, address(A), i - 1) : Tuple(A)[i]

@inline function setindex!(A::MArray{S,T}, x, i::Int) where {S,T}
    item = convert(T, x)
    @boundscheck Base.is_within(i, length(A)) || throw(BoundsError(reported(A), (i,)))
    if is_addressed(A)
        Core.store!(A, address(A), i - 1, item)
    else
        setfield!(A, :data, @inbounds setindex(Tuple(A), item, i))
    end
    return A
end

setindex!(A::FieldArray, x, i::Int) = (setproperty!(A, fieldname(typeof(A), i), x); A)

function setindex!(A::SArray, x, i::Int)
    error("a ", typeof(A), " cannot be changed: use an MArray, or `setindex` for a changed copy")
end

Base.unsafe_convert(::Type{Ptr{T}}, A::MArray{S,T}) where {S,T} = (Core.expose(A); address(A))
Base.strides(A::MArray) = Base.size_to_strides(1, size(A)...)
Base.elsize(::Type{<:MArray{S,T}}) where {S,T} = Core.stride_of(T)

Base.dataids(::SArray) = ()

@inline function store_items!(A::StaticArray, items::Tuple)
    A isa MArray && return (setfield!(A, :data, Tuple(build(typeof(A), items))); A)
    ntuple(k -> (A[k] = items[k]; nothing), Val(length(A)))
    return A
end

fill!(A::MArray, x) = store_items!(A, ntuple(_ -> x, Val(length(A))))

Base.iterate(A::StaticArray, i::Int=1) = Base.is_within(i, length(A)) ? (@inbounds(A[i]), i + 1) : nothing
Base.indexed_iterate(A::StaticArray, i::Int, state=1) = (A[i], i + 1)
Base.loop_start(::StaticArray) = 0
Base.loop_more(A::StaticArray, done::Int) = done < length(A)
Base.loop_item(A::StaticArray, done::Int) = @inbounds A[done+1]
Base.loop_next(::StaticArray, done::Int) = done + 1

## Coordinates by name

coordinate(name::Symbol) = name === :x ? 1 : name === :y ? 2 : name === :z ? 3 : name === :w ? 4 : 0
has_coordinate(v::StaticVector, name::Symbol) = 1 <= coordinate(name) <= length(v) <= 4

@inline function getproperty(v::Union{SVector,MVector}, name::Symbol)
    return has_coordinate(v, name) ? v[coordinate(name)] : getfield(v, name)
end

@inline function setproperty!(v::MVector, name::Symbol, x)
    has_coordinate(v, name) ? setindex!(v, x, coordinate(name)) : setfield!(v, name, x)
    return x
end

## Slices

const StaticIndex = Union{Int,Colon,SOneTo,StaticArray{<:Tuple,Int}}

@propagate_inbounds function getindex(A::StaticArray, i::StaticIndex, others::StaticIndex...)
    I = (i, others...)
    if I isa Tuple{Vararg{Int}}
        @boundscheck checkbounds(A, I...)
        return @inbounds A[Base.linear_index(axes(A), I)]
    end
    indices = ntuple(d -> I[d] isa Colon ? SOneTo{length(I) == 1 ? length(A) : size(A, d)}() : I[d], Val(length(I)))
    return slice(A, indices)
end

@propagate_inbounds getindex(A::Array, indices::StaticArray{<:Tuple,Int}) = slice(A, (indices,))

@propagate_inbounds function slice(A::AbstractArray, indices::Tuple)
    @boundscheck checkbounds(A, indices...)
    shape = Size(afoldl((dims, index) -> (dims..., size(index)...), (), indices...))
    return tabulate(k -> @inbounds(A[picked(indices, k - 1)...]), A, shape)
end

# One index from each of `indices`, for the element that has `before` others before it.
picked(::Tuple{}, before::Int) = ()
@inline function picked(indices::Tuple, before::Int)
    n = length(indices[1])
    return (@inbounds(indices[1][before%n+1]), picked(tail(indices), before ÷ n)...)
end

## Changed copies

@propagate_inbounds function setindex(A::StaticArray, x, I::Int...)
    @boundscheck checkbounds(A, I...)
    return build(typeof(A), @inbounds setindex(Tuple(A), convert(eltype(A), x), Base.linear_index(axes(A), I)))
end

@inline vector_like(v::StaticVector, items::Tuple) = build(similar_type(v, Size(length(items))), items)

push(v::StaticVector, items...) = vector_like(v, (Tuple(v)..., items...))
pushfirst(v::StaticVector, items...) = vector_like(v, (items..., Tuple(v)...))
pop(v::StaticVector) = vector_like(v, Base.front(Tuple(v)))
popfirst(v::StaticVector) = vector_like(v, tail(Tuple(v)))

@inline function insert(v::StaticVector{N,T}, i::Integer, x) where {N,T}
    @boundscheck 1 <= i <= N + 1 || throw(BoundsError(v, i))
    return vector_like(v, ntuple(k -> k == i ? convert(T, x) : v[k-(k>i)], Val(N + 1)))
end

@inline function deleteat(v::StaticVector{N}, i::Integer) where {N}
    @boundscheck checkbounds(v, i)
    return vector_like(v, ntuple(k -> v[k+(k>=i)], Val(N - 1)))
end

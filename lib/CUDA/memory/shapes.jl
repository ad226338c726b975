# Contiguous views, reshapes and reinterpretations, which are CuArrays on the same memory; and resizing.

# An array that starts `bytes` into `a`. It cannot grow in place, which would write over its neighbours.
@inline function derive(a::CuArray{S,K,M}, ::Type{T}, dims::Dims{N}, bytes::Int) where {S,K,M,T,N}
    live_buffer(a)
    return Core.new(CuArray{T,N,M}, a.buffer, Ptr{T}(a.address + bytes), dims, 0)
end

# Whole dimensions, then at most one unit range, then scalars.
is_contiguous(::Tuple{}) = true
is_contiguous(I::Tuple) = I[1] isa Base.Slice ? is_contiguous(tail(I)) :
                          I[1] isa Union{Int,AbstractUnitRange{<:Integer}} && tail(I) isa Tuple{Vararg{Int}}

@inline function Base.unsafe_view(a::CuArray{T}, I...) where {T}
    if is_contiguous(I)
        dims = map(length, Base.index_shape(I...))
        skipped = prod(dims) == 0 ? 0 : Base.linear_index(axes(a), map(i -> Int(first(i)), I)) - 1
        return derive(a, T, as_dims(dims), skipped * sizeof(T))
    end
    J = map(i -> Base.kept_index(a, i), I)
    return SubArray(reshape(a, Val(Base.total_span(J))), J)
end

function Base.reshape(a::CuArray{T}, dims::Dims) where {T}
    checked_count(dims, sizeof(T)) == length(a) ||
        throw(DimensionMismatch("new dimensions $dims must be consistent with array length $(length(a))"))
    return length(dims) == ndims(a) && dims == size(a) ? a : derive(a, T, dims, 0)
end

function reinterpreted(a::CuArray, ::Type{T}, dims::Dims) where {T}
    UInt(a.address) % Base.datatype_alignment(T) == 0 ||
        throw(ArgumentError("cannot reinterpret this view as `$T`: it does not start at a multiple of that type's alignment"))
    return derive(a, T, dims, 0)
end

Base.reinterpret(::Type{T}, a::CuArray{S}) where {T,S} = reinterpreted(a, T, reinterpreted_size(T, S, size(a)))

function Base.reinterpret(::typeof(reshape), ::Type{T}, a::CuArray{S}) where {T,S}
    return reinterpreted(a, T, size(reinterpret(reshape, T, shape_of(a))))
end

function Base.resize!(v::CuArray{T,1,M}, n::Integer) where {T,M}
    n >= 0 || throw(ArgumentError("new length must be ≥ 0"))
    if n > max(v.capacity, length(v))
        larger = CuArray{T,1,M}(undef, (n <= 2 * length(v) ? 2 * length(v) : Int(n),))
        copy_dense!(larger, v)
        v.buffer, v.address, v.capacity = larger.buffer, larger.address, larger.capacity
    end
    v.dims = (Int(n),)
    return v
end

function Base.append!(v::CuVector{T}, items::AbstractVector) where {T}
    source = convert(AbstractVector{T}, items)  # a conversion that fails must leave `v` as it was
    before, added = length(v), length(source)
    resize!(v, before + added)
    return copyto!(v, before + 1, source, firstindex(source), added)
end

Base.push!(v::CuVector{T}, items...) where {T} = append!(v, T[items...])
Base.empty!(v::CuVector) = resize!(v, 0)

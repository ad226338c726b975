"""
    Kiln.Window{T,N,IsWritable}

The caller's memory where it is strided or read-only. It works wherever an `AbstractArray` does, in kernels too.
"""
struct Window{T,N,IsWritable,P<:AbstractVector{T}} <: AbstractArray{T,N}
    memory::P  # from the lowest address to the highest
    origin::Int
    dims::Dims{N}
    strides::Dims{N}
end

Window{W}(memory::AbstractVector{T}, origin::Int, dims::Dims{N}, strides::Dims{N}) where {W,T,N} =
    Window{T,N,W,typeof(memory)}(memory, origin, dims, strides)

Adapt.adapt_structure(to, w::Window{T,N,W}) where {T,N,W} = Window{W}(Adapt.adapt(to, w.memory), w.origin, w.dims, w.strides)

Base.size(w::Window) = w.dims
Base.dataids(w::Window) = Base.dataids(w.memory)
Base.residence(::Type{Window{T,N,W,P}}) where {T,N,W,P} = Base.residence(P)
Base.similar(w::Window, ::Type{T}, dims::Dims) where {T} = similar(w.memory, T, dims)
CUDA.memory_type(w::Window) = CUDA.memory_type(w.memory)

@inline position(w::Window, I::Tuple) = w.origin + +(0, map((i, stride) -> (i - 1) * stride, I, w.strides)...)

@propagate_inbounds function Base.getindex(w::Window{T,N}, I::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(w, I...)
    return @inbounds w.memory[position(w, I)]
end

@propagate_inbounds function Base.setindex!(w::Window{T,N,IsWritable}, x, I::Vararg{Int,N}) where {T,N,IsWritable}
    IsWritable || throw(ArgumentError("the array is read-only"))
    @boundscheck checkbounds(w, I...)
    @inbounds w.memory[position(w, I)] = x
    return w
end

@propagate_inbounds function CUDA.address_of(w::Window{T,N,IsWritable}, I...) where {T,N,IsWritable}
    IsWritable || throw(ArgumentError("the array is read-only"))
    @boundscheck checkbounds(w, I...)
    return @inbounds CUDA.address_of(w.memory, position(w, Tuple(CartesianIndices(w)[I...])))
end

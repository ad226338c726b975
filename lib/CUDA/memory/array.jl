# CuArray: its memory, and how that is handed to the device.

abstract type AbstractGPUArray{T,N} <: DenseArray{T,N} end

"""
    CuArray{T,N,M}

A dense array on the device, in memory of the kind `M`. The memory returns to the pool as soon as the last array that
shares it is dead, and the work that uses it is done.
"""
mutable struct CuArray{T,N,M} <: AbstractGPUArray{T,N}
    buffer::Core.Resource # its handle is null after `unsafe_free!`
    address::Ptr{T}
    dims::Dims{N}
    capacity::Int         # the length up to which it can grow in place

    function CuArray{T,N,M}(::UndefInitializer, dims::Dims{N}) where {T,N,M}
        check_element_type(T)
        count = checked_count(dims, sizeof(T))
        buffer = new_buffer(M, count * sizeof(T))
        return new{T,N,M}(buffer, (@native buffer_pointer(buffer.handle::Handle)::Ptr{T}), dims, count)
    end
end

const CuVector{T} = CuArray{T,1}
const CuMatrix{T} = CuArray{T,2}
const CuVecOrMat{T} = Union{CuVector{T},CuMatrix{T}}

const DenseCuArray{T,N} = CuArray{T,N}
const StridedIndices = Tuple{Vararg{Union{Int,AbstractRange{Int}}}}
const StridedCuArray{T,N} = Union{CuArray{T,N},SubArray{T,N,<:CuArray,<:StridedIndices}}
const AnyCuArray{T,N} = Union{CuArray{T,N},WrappedArray{T,N,CuArray,CuArray}}

for family in (:Dense, :Strided, :Any)
    array, vector, matrix = Symbol(family, :CuArray), Symbol(family, :CuVector), Symbol(family, :CuMatrix)
    @eval const $vector{T} = $array{T,1}
    @eval const $matrix{T} = $array{T,2}
    @eval const $(Symbol(family, :CuVecOrMat)){T} = Union{$vector{T},$matrix{T}}
end

@inline function check_element_type(::Type{T}) where {T}
    isbitstype(T) || error("a CuArray holds plain-bits elements, such as numbers, tuples and immutable structs of them; $T is not")
    Base.has_gaps(T) && error("a CuArray can't hold $T, a primitive type of an odd width; wrap it in a struct or a tuple")
    return nothing
end

function checked_count(dims::Dims, element_size::Int)
    count, limit = 1, typemax(Int) ÷ max(element_size, 1)
    for n in dims
        0 <= n && (n == 0 || count <= limit ÷ n) || throw(ArgumentError("invalid CuArray dimensions $dims"))
        count *= n
    end
    return count
end

Base.size(a::CuArray) = getfield(a, :dims)
Base.sizeof(a::CuArray{T}) where {T} = length(a) * sizeof(T)
Base.IndexStyle(::Type{<:CuArray}) = IndexLinear()
Base.dataids(a::CuArray) = (Extent(a.address, length(a)),)

memory_type(::CuArray{T,N,M}) where {T,N,M} = M
memory_type(a::AbstractArray) = memory_type(parent(a))
is_device(a::CuArray) = memory_type(a) === DeviceMemory
is_unified(a::CuArray) = memory_type(a) === UnifiedMemory
is_host(a::CuArray) = memory_type(a) === HostMemory

device(a::CuArray) = CuDevice(@native buffer_ordinal(live_buffer(a)::Handle)::Cint)

@noinline throw_freed() = throw(ArgumentError("this CuArray's memory was freed by `unsafe_free!`, so it cannot be used"))

@inline function live_buffer(a::CuArray)
    handle = a.buffer.handle
    return handle == C_NULL ? throw_freed() : handle
end

# The array's address, for work on `s`, which is made to wait for what other streams are doing with it.
# The caller keeps the array alive until that work is submitted.
@inline function address_on(s::CuStream, a::CuArray)
    checked(@native buffer_use(live_buffer(a)::Handle, s::Handle)::Bool)
    return a.address
end

Base.pointer(a::CuArray{T}) where {T} = (Core.expose(a); CuPtr{T}(address_on(stream(), a)))
Base.pointer(a::CuArray{T}, i::Integer) where {T} = (Core.expose(a); pointer(a) + (i - 1) * sizeof(T))
Base.unsafe_convert(::Type{CuPtr{T}}, a::CuArray) where {T} = CuPtr{T}(address_on(stream(), a))

function Base.unsafe_convert(::Type{CuPtr{T}}, v::SubArray{S,N,<:CuArray,<:StridedIndices}) where {T,S,N}
    return Base.unsafe_convert(CuPtr{T}, v.parent) + Base.first_element_bytes(v)
end

function Base.unsafe_convert(::Type{Ptr{T}}, a::CuArray) where {T}
    is_device(a) && throw(ArgumentError("the host cannot take the address of device memory: copy it with `Array(a)`"))
    return Ptr{T}(address_for_host(a))
end

# The address of unified or host memory, once the device is done with it.
function address_for_host(a::CuArray)
    s = stream()
    address = address_on(s, a)
    synchronize(s)
    return address
end

"""
    CUDA.unsafe_free!(a)

Let go of the array's memory now. Using `a` afterwards is an error. Other `CuArray`s on the same memory, as contiguous
views are, stay valid.
"""
unsafe_free!(a::CuArray) = (a.buffer = Core.new(Core.Resource, C_NULL, C_NULL); nothing)

"""
    unsafe_wrap(CuArray, p::CuPtr, dims)
    unsafe_wrap(CuArray, a::Array)
    unsafe_wrap(Array, a::CuArray)

An array on existing memory. That behind a pointer must be kept alive by its owner. Only unified and host memory can become an `Array`.
"""
function Base.unsafe_wrap(::Type{A}, p::CuPtr{T}, dims::Union{Integer,Tuple}; own::Bool=false) where {T,A<:CuArray}
    own && refuse("`unsafe_wrap` with own=true: free the memory with the library that allocated it")
    check_element_type(T)
    shape = as_dims(dims)
    checked_count(shape, sizeof(T))
    bytes = prod(shape) * sizeof(T)
    M = A <: CuArray{<:Any,<:Any,UnifiedMemory} ? UnifiedMemory : A <: CuArray{<:Any,<:Any,HostMemory} ? HostMemory : DeviceMemory
    buffer = owning(:buffer_free, @native buffer_wrap(stream()::Handle, p.address::Handle, bytes::Csize_t)::Handle)
    return Core.new(CuArray{T,length(shape),M}, buffer, p.address, shape, 0)::A
end

function Base.unsafe_wrap(::Type{<:CuArray}, a::Array{T,N}) where {T,N}
    wrapped = unsafe_wrap(CuArray{T,N,HostMemory}, CuPtr{T}(pointer(pin(a))), size(a))
    keep_with(wrapped.buffer, a)
    return wrapped
end

function Base.unsafe_wrap(::Type{<:Array}, a::CuArray{T}) where {T}
    wrapped = unsafe_wrap(Array, Base.unsafe_convert(Ptr{T}, a), size(a))
    keep_with(getfield(wrapped, :mem), a.buffer)
    return wrapped
end

# Keeps `kept` alive for as long as `owner` is.
keep_with(owner, kept) = finalizer(_ -> Core.keep_alive(kept), owner)

function give_advice(a::CuArray, advice::Integer, place::Union{CuDevice,HostPlace}, s::CuStream)
    is_unified(a) || throw(ArgumentError("only unified memory can be prefetched or advised about"))
    place isa CuDevice && place != s.device && throw(ArgumentError("the stream must be on $place"))
    GC.@preserve a checked(@native stream_advise(s::Handle, address_on(s, a)::Handle, sizeof(a)::Csize_t, advice::Cint,
                                                 (place === DEVICE_CPU)::Bool)::Bool)
end

"Start moving an array in unified memory to the stream's device, or with `device=CUDA.DEVICE_CPU` to the host."
prefetch(a::CuArray; stream::CuStream=stream(), device=stream.device) = give_advice(a, 0, device, stream)

"Tell the driver how an array in unified memory will be used, with one of the `MEM_ADVISE_` names."
advise(a::CuArray, advice::CUmem_advise; device=CUDA.device()) = give_advice(a, Integer(advice), device, stream())

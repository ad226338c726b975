# Making CuArrays.

const Sizes = Tuple{Vararg{Integer}}

CuArray{T,N,M}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N,M} = CuArray{T,N,M}(undef, as_dims(dims))
CuArray{T,N,M}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N,M} = CuArray{T,N,M}(undef, as_dims(dims))
CuArray{T,N}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = CuArray{T,N,DeviceMemory}(undef, dims)
CuArray{T,N}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = CuArray{T,N,DeviceMemory}(undef, dims)
CuArray{T}(::UndefInitializer, dims::Sizes) where {T} = CuArray{T,length(dims),DeviceMemory}(undef, dims)
CuArray{T}(::UndefInitializer, dims::Integer...) where {T} = CuArray{T,length(dims),DeviceMemory}(undef, dims)
CuArray{T,1}() where {T} = CuArray{T,1,DeviceMemory}(undef, (0,))

default_memory(a::AbstractArray) = Base.is_local(a) ? DeviceMemory : memory_type(a)

CuArray{T,N,M}(a::AbstractArray{S,N}) where {T,N,M,S} = Base.copy_elements!(CuArray{T,N,M}(undef, size(a)), a)
CuArray{T,N}(a::AbstractArray{S,N}) where {T,N,S} = CuArray{T,N,default_memory(a)}(a)
CuArray{T}(a::AbstractArray{S,N}) where {T,S,N} = CuArray{T,N}(a)
CuArray(a::AbstractArray{T,N}) where {T,N} = CuArray{T,N}(a)
CuVector(a::AbstractVector{T}) where {T} = CuArray{T,1}(a)
CuMatrix(a::AbstractMatrix{T}) where {T} = CuArray{T,2}(a)
(::Type{A})(items::Base.Generator) where {A<:CuArray} = A(collect(items))

Base.similar(::CuArray{S,K,M}, ::Type{T}, dims::Dims{N}) where {S,K,M,T,N} = CuArray{T,N,M}(undef, dims)
Base.deepcopy_internal(a::CuArray, copies::IdDict) = get!(() -> copy(a), copies, a)

fill(x, dims::Integer...) = fill(x, dims)
fill(x::T, dims::Sizes) where {T} = fill!(CuArray{T}(undef, dims), x)

for (name, value) in ((:zeros, :zero), (:ones, :one))
    @eval begin
        $name(dims::Integer...) = $name(Float32, dims)
        $name(dims::Sizes) = $name(Float32, dims)
        $name(::Type{T}, dims::Integer...) where {T} = $name(T, dims)
        $name(::Type{T}, dims::Sizes) where {T} = fill!(CuArray{T}(undef, dims), $value(T))
    end
end

# Arrays that are plain bits, such as ranges and static arrays, can go to a kernel as they are.
Adapt.adapt_storage(::Type{A}, a::AbstractArray) where {A<:CuArray} = isbits(a) ? a : convert(A, a)

struct Narrowing{M} end

narrowed(::Type{T}) where {T} = T
narrowed(::Type{Float64}) = Float32
narrowed(::Type{ComplexF64}) = ComplexF32

Adapt.adapt_storage(::Narrowing{M}, a::AbstractArray{T,N}) where {M,T,N} = isbits(a) ? a : CuArray{narrowed(T),N,M}(a)

"""
    cu(x; unified=false, host=false)

`x` with the arrays in it copied to the device, and their `Float64` elements narrowed to `Float32`. `CuArray(a)` keeps
the element type.
"""
function cu(x; device::Bool=false, unified::Bool=false, host::Bool=false)
    device + unified + host <= 1 || throw(ArgumentError("`cu` takes only one of device, unified and host"))
    return unified ? adapt(Narrowing{UnifiedMemory}(), x) :
           host ? adapt(Narrowing{HostMemory}(), x) : adapt(Narrowing{DeviceMemory}(), x)
end

Base.getindex(::typeof(cu), items...) = CuArray([items...])

"""
    CuIterator([to], batches)

Gives each batch with its arrays copied to the device.
"""
struct CuIterator{To,B}
    to::To
    batches::B
end

CuIterator(batches) = CuIterator(CuArray, batches)

function Base.iterate(c::CuIterator, state...)
    next = iterate(c.batches, state...)
    return next === nothing ? nothing : (adapt(c.to, next[1]), next[2])
end

Base.IteratorSize(::Type{CuIterator{To,B}}) where {To,B} = Base.IteratorSize(B)
Base.IteratorEltype(::Type{<:CuIterator}) = Base.EltypeUnknown()
Base.length(c::CuIterator) = length(c.batches)
Base.size(c::CuIterator) = size(c.batches)
Base.axes(c::CuIterator) = axes(c.batches)

"One value in device memory. `r[]` reads it on the host, and a kernel sees an array with no dimensions."
struct CuRef{T} <: Ref{T}
    cell::CuArray{T,0,DeviceMemory}
    CuRef{T}() where {T} = new{T}(CuArray{T}(undef))
end

CuRef{T}(x) where {T} = setindex!(CuRef{T}(), x)
CuRef(x::T) where {T} = CuRef{T}(x)
Base.getindex(r::CuRef) = Array(r.cell)[]
Base.setindex!(r::CuRef, x) = (fill!(r.cell, x); r)
Base.unsafe_convert(::Type{CuPtr{T}}, r::CuRef) where {T} = Base.unsafe_convert(CuPtr{T}, r.cell)
Adapt.adapt_structure(to::KernelAdaptor, r::CuRef) = adapt(to, r.cell)

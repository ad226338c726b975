# The backends, and their arrays.

"Runs kernels on ordinary `Array`s. A launch returns when the kernel has finished."
struct CPU <: Backend
    static::Bool
    CPU(; static::Bool=false) = new(static)
end

"The backend that holds an array."
function get_backend(a::AbstractArray)
    parent(a) === a && throw(ArgumentError("Implement `KernelAbstractions.get_backend(::$(typeof(a)))`"))
    return get_backend(parent(a))
end
get_backend(::Array) = CPU()
get_backend(::CuArray) = CUDABackend()

"""
    allocate(backend, T, dims...; unified=false)

An array whose elements are not set. `KernelAbstractions.zeros` and `ones` take the same arguments.
"""
allocate(backend::Backend, ::Type{T}, dims::Integer...; options...) where {T} = allocate(backend, T, dims; options...)
allocate(::CPU, ::Type{T}, dims::Tuple; unified::Bool=false) where {T} = Array{T}(undef, dims)
allocate(::CUDABackend, ::Type{T}, dims::Tuple; unified::Bool=false) where {T} =
    CuArray{T,length(dims),unified ? CUDA.UnifiedMemory : CUDA.DeviceMemory}(undef, dims)

zeros(backend::Backend, ::Type{T}, dims...; options...) where {T} = fill!(allocate(backend, T, dims...; options...), zero(T))
ones(backend::Backend, ::Type{T}, dims...; options...) where {T} = fill!(allocate(backend, T, dims...; options...), one(T))

function copyto!(::Backend, dest::AbstractArray, source::AbstractArray)
    length(dest) == length(source) || error("Arrays must match in length")
    return Base.copyto!(dest, source)
end

unsafe_free!(::AbstractArray) = nothing
unsafe_free!(a::CuArray) = CUDA.unsafe_free!(a)
pagelock!(::CPU, ::Array) = nothing
pagelock!(::CUDABackend, a::Array) = (CUDA.pin(a); nothing)

Adapt.adapt_storage(::CPU, a::CuArray) = Array(a)
Adapt.adapt_storage(::CUDABackend, a::Array) = CuArray(a)

CUDA.synchronize(::CPU) = nothing
CUDA.synchronize(::CUDABackend) = synchronize()

versioninfo(backend::Backend) = versioninfo(stdout, backend)
versioninfo(io::IO, backend::Backend) = backend isa GPU ? CUDA.versioninfo(io) : println(io, "CPU: ", Sys.CPU_THREADS, " threads")

isgpu(backend::Backend) = backend isa GPU
functional(::CPU) = true
functional(::CUDABackend) = CUDA.functional()
supports_atomics(::Backend) = true
supports_float64(::Backend) = true
supports_unified(::Backend) = true

# These count devices from 1.
ndevices(::CPU) = 1
ndevices(::CUDABackend) = Int(CUDA.ndevices())
device(::CPU) = 1
device(::CUDABackend) = CUDA.deviceid(CUDA.device()) + 1

function device!(backend::Backend, id::Integer)
    1 <= id <= ndevices(backend) || throw(ArgumentError("Device id $id out of bounds."))
    backend isa CUDABackend && CUDA.device!(id - 1)
    return nothing
end

function priority!(backend::Backend, priority::Symbol)
    priority in (:high, :normal, :low) || error("priority must be one of :high, :normal, :low")
    backend isa CUDABackend || return nothing
    levels = CUDA.priority_range()
    level = priority === :high ? last(levels) : priority === :low ? first(levels) : 0
    synchronize()
    CUDA.stream!(CUDA.CuStream(; priority=level))
    return nothing
end

# The kinds of memory, and the pool that arrays come from.

abstract type AbstractMemory end

"Memory on the device, which the host reaches only by copying."
struct DeviceMemory <: AbstractMemory end

"Memory that moves to whichever of the host and the device uses it."
struct UnifiedMemory <: AbstractMemory end

"Page-locked host memory, which the device reaches over the bus."
struct HostMemory <: AbstractMemory end

# As MemoryKind in device.h numbers them.
memory_kind(::Type{DeviceMemory}) = Cint(0)
memory_kind(::Type{UnifiedMemory}) = Cint(1)
memory_kind(::Type{HostMemory}) = Cint(2)

function new_buffer(::Type{M}, bytes::Int) where {M}
    s = stream()
    handle = @native buffer_new(s::Handle, bytes::Csize_t, memory_kind(M)::Cint)::Handle
    if handle == C_NULL
        Core.collect_cycles() # garbage in a cycle may be holding arrays
        handle = @native buffer_new(s::Handle, bytes::Csize_t, memory_kind(M)::Cint)::Handle
    end
    return owning(PROCESS.free_buffer, handle)
end

struct MemoryUse
    free::Int
    total::Int
    used::Int
    cached::Int
    allocated_bytes::Int
    allocation_count::Int
end

function memory_use(d::CuDevice=device())
    use = Ref{MemoryUse}()
    checked(@native device_memory_use(d::Handle, use::Ref{MemoryUse})::Bool)
    return use[]
end

free_memory() = memory_use().free
total_memory() = memory_use().total
memory_info() = (free_memory(), total_memory())

"The bytes that live arrays hold."
used_memory() = memory_use().used

"The bytes that the pool has taken from the device, in use or not."
cached_memory() = memory_use().cached

"Give the pool's idle memory back to the device."
function reclaim()
    Core.collect_cycles()
    checked(@native device_trim(device()::Handle)::Bool)
end

function pool_status(io::IO=stdout)
    use = memory_use()
    taken = use.total - use.free
    println(io, "Effective GPU memory usage: ", round(100 * taken / use.total; digits=2), "% (", Base.format_bytes(taken), "/",
            Base.format_bytes(use.total), ")")
    println(io, "Memory pool usage: ", Base.format_bytes(use.used), " (", Base.format_bytes(use.cached), " reserved)")
end

# The page-locked host arrays, by address.
const PINS = Dict{UInt,Core.Resource}()

"""
    CUDA.pin(a::Array)

Page-lock the memory of `a` for as long as it lives, which makes copies to and from the device faster. Gives `a`.
"""
function pin(a::Array{T}) where {T}
    check_element_type(T)
    address = UInt(pointer(a))
    (isempty(a) || haskey(PINS, address)) && return a
    PINS[address] = owning(:buffer_free, @native buffer_pin(stream()::Handle, a::Handle, sizeof(a)::Csize_t)::Handle)
    finalizer(_ -> delete!(PINS, address), getfield(a, :mem))
    return a
end

# Shared memory, and the barriers and fences that order its use.

"""
    CuStaticSharedArray(T, dims)

An array that a block's threads share. Its size is a constant, each call site has its own, and it starts out unset.
"""
function CuStaticSharedArray end

@kernel_only function CuStaticSharedArray(::Type{T}, dims::Union{Integer,Tuple}) where {T}
    shape = as_dims(dims)
    all(>=(0), shape) || throw(ArgumentError("invalid shared array dimensions $shape"))
    return device_array(Val(AS.Shared), Core.shared_static(T, prod(shape)), shape)
end

"""
    CuDynamicSharedArray(T, dims, offset=0)

An array that starts `offset` bytes into the memory that the launch's `shmem=` reserves for each block. It may be
declared larger than that; using an element beyond the reserved bytes is an error, also under `@inbounds`.
"""
function CuDynamicSharedArray end

@kernel_only function CuDynamicSharedArray(::Type{T}, dims::Union{Integer,Tuple}, offset::Integer=0) where {T}
    start = Int(offset)
    start >= 0 && start % Base.datatype_alignment(T) == 0 ||
        throw(ArgumentError("a shared array of $T cannot start at byte $start: that is negative or misaligned"))
    reserved = sizeof(T) == 0 ? ALL_RESERVED : (dynamic_smem_size() - start) ÷ sizeof(T)
    return device_array(Val(AS.Shared), Ptr{T}(Core.shared_dynamic() + start), as_dims(dims), reserved)
end

@kernel_only dynamic_smem_size() = Core.kernel_index(12)

struct SharedMemoryError <: Exception
    needed::Int # for the element that was used
    declared::Int
    reserved::Int
end

function Base.showerror(io::IO, e::SharedMemoryError)
    print(io, "SharedMemoryError: this access needs ", e.needed, " bytes of dynamic shared memory, and the launch reserved ",
          e.reserved, ". To reserve the whole array, launch with shmem=", e.declared)
end

@device @inline function reserved_offset(a::CuDeviceArray{T,N,AS.Shared}, offset::Int) where {T,N}
    (getfield(a, :reserved) === ALL_RESERVED || lt_int(offset, getfield(a, :reserved))) && return offset
    start = bitcast(Int, a.address) - bitcast(Int, Core.shared_dynamic())
    throw(SharedMemoryError(start + (offset + 1) * sizeof(T), start + sizeof(a), dynamic_smem_size()))
end

macro cuStaticSharedMem(T, dims)
    return :(CuStaticSharedArray($(esc(T)), $(esc(dims))))
end

macro cuDynamicSharedMem(T, dims, offset=0)
    return :(CuDynamicSharedArray($(esc(T)), $(esc(dims)), $(esc(offset))))
end

@kernel_only sync_threads() = (Core.barrier(:sync, true); nothing)
@kernel_only sync_threads_count(predicate) = Core.barrier(:count, predicate != 0)
@kernel_only sync_threads_and(predicate::Bool) = Core.barrier(:and, predicate) != 0
@kernel_only sync_threads_or(predicate::Bool) = Core.barrier(:or, predicate) != 0
@kernel_only sync_threads_and(predicate::Integer) = Int32(sync_threads_and(predicate != 0))
@kernel_only sync_threads_or(predicate::Integer) = Int32(sync_threads_or(predicate != 0))

# Every thread of the block takes part, so all the numbered barriers act alike.
@kernel_only barrier_sync(number::Integer=0) = sync_threads()

@kernel_only threadfence_block() = Core.device_call(:fence_block, Nothing)
@kernel_only threadfence() = Core.device_call(:fence_device, Nothing)
@kernel_only threadfence_system() = Core.device_call(:fence_system, Nothing)

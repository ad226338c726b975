# What a compiled kernel needs, and the launch shapes that suit it.

struct FunctionAttributes
    fun::CuFunction
end

"A kernel's attributes, to be read and set by indexing with the `FUNC_ATTRIBUTE_` names."
attributes(fun::CuFunction) = FunctionAttributes(fun)

function access_attribute(fun::CuFunction, which::CUfunction_attribute, is_set::Bool, value::Integer)
    cell = Ref{Cint}(value)
    checked(@native function_attribute(fun.handle::Handle, Integer(which)::Cint, is_set::Bool, cell::Ref{Cint})::Bool)
    return cell[]
end

Base.getindex(a::FunctionAttributes, which::CUfunction_attribute) = access_attribute(a.fun, which, false, 0)
Base.setindex!(a::FunctionAttributes, value::Integer, which::CUfunction_attribute) = access_attribute(a.fun, which, true, value)

registers(k::HostKernel) = attributes(k.fun)[FUNC_ATTRIBUTE_NUM_REGS]
maxthreads(k::HostKernel) = attributes(k.fun)[FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK]

function memory(k::HostKernel)
    a = attributes(k.fun)
    sizes = (a[FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES], a[FUNC_ATTRIBUTE_SHARED_SIZE_BYTES], a[FUNC_ATTRIBUTE_CONST_SIZE_BYTES])
    return NamedTuple{(:local, :shared, :constant)}(sizes)
end

function version(k::HostKernel)
    of(which) = VersionNumber(divrem(attributes(k.fun)[which], 10)...)
    return (ptx=of(FUNC_ATTRIBUTE_PTX_VERSION), binary=of(FUNC_ATTRIBUTE_BINARY_VERSION))
end

"How many blocks of this size one multiprocessor can run at once."
function active_blocks(fun::CuFunction, threads::Integer; shmem::Integer=0)
    blocks = Ref{Cint}(0)
    checked(@native function_active_blocks(fun.handle::Handle, threads::Cint, shmem::Csize_t, blocks::Ref{Cint})::Bool)
    return Int(blocks[])
end

"The share of a multiprocessor's warps that blocks of this size keep busy."
function occupancy(fun::CuFunction, threads::Integer; shmem::Integer=0)
    return active_blocks(fun, threads; shmem) * nextwarp(device(), threads) /
           attribute(device(), DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
end

"""
    launch_configuration(fun; shmem=0, max_threads=0)

The largest block size that gives the best occupancy, and how many such blocks fill the device, as `(; blocks, threads)`.
`shmem` is a number of bytes, or a function from the block size to one.
"""
function launch_configuration(fun::CuFunction; shmem::Union{Integer,Base.Callable}=0, max_threads::Integer=0)
    largest = Int(attributes(fun)[FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK])
    largest = max_threads > 0 ? min(largest, Int(max_threads)) : largest
    full = attribute(device(), DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
    best_blocks, best_threads = 0, 0
    for warps in cld(largest, 32):-1:1
        threads = min(32 * warps, largest)
        blocks = active_blocks(fun, threads; shmem=shmem isa Integer ? shmem : shmem(threads))
        if blocks * threads > best_blocks * best_threads
            best_blocks, best_threads = blocks, threads
        end
        best_blocks * best_threads == full && break
    end
    best_blocks > 0 || throw(ArgumentError("no block size leaves room for the shared memory that the kernel asks for"))
    return (blocks=best_blocks * Int(attribute(device(), DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)), threads=best_threads)
end

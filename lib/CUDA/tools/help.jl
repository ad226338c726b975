# The REPL's help for families of names, each of which one text describes better than several would.

document(names::String, text::String) = foreach(name -> Core.doc_add(CUDA, Symbol(name), text), split(names))

for (feature, names) in REFUSED
    document(join(names, ' '), "Not available: Kiln does not support $feature.")
end

## In kernels

document("threadIdx blockIdx blockDim gridDim", """
        threadIdx(), blockIdx(), blockDim(), gridDim()

    The thread's place in its block, the block's place in the grid, and the sizes of both. Each is a named tuple of
    `Int32`s `x`, `y` and `z`, and places count from 1: `i = (blockIdx().x - 1) * blockDim().x + threadIdx().x`.
    """)

document("laneid lanemask warpsize active_mask", """
        warpsize(), laneid(), lanemask(<), active_mask()

    A warp has `warpsize()` lanes, which is 32, and `laneid()` counts them from 1. `lanemask(op)` has a bit for each lane
    that compares so with this one, and `active_mask()` for each that is running together with it.
    """)

document("sync_threads sync_threads_count sync_threads_and sync_threads_or barrier_sync", """
        sync_threads()
        sync_threads_count(predicate), sync_threads_and(predicate), sync_threads_or(predicate)

    Wait until every thread of the block has come here or has returned; their earlier writes are then visible. The forms
    with a predicate give for how many it held, whether it held for all, and whether it held for any.
    """)

document("sync_warp", "    sync_warp(mask=FULL_MASK)\n\nWait for the lanes of this warp that are in `mask`.")

document("this_grid sync_grid", """
        sync_grid(this_grid())

    Wait for every thread of the launch, which must have been made with `@cuda cooperative=true`.
    """)

document("threadfence threadfence_block threadfence_system", """
        threadfence_block(), threadfence(), threadfence_system()

    Make the block, the device, or the host too, see this thread's earlier writes before its later ones. Nothing waits.
    """)

document("shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync shfl shfl_up shfl_down shfl_xor", """
        shfl_sync(mask, x, lane, width=32)
        shfl_up_sync(mask, x, delta, width=32), shfl_down_sync(mask, x, delta, width=32), shfl_xor_sync(mask, x, bits, width=32)

    Another lane's `x`, which may be any plain bits: that of `lane`, counting from 1; of the lane `delta` below or above; or
    of the one whose number, from 0, differs in `bits`. Every lane in `mask` must make the call. The older names, without
    `_sync`, take no mask.
    """)

document("vote_all_sync vote_any_sync vote_uni_sync vote_ballot_sync vote_all vote_any vote_ballot", """
        vote_all_sync(mask, predicate), vote_any_sync(mask, predicate), vote_uni_sync(mask, predicate)
        vote_ballot_sync(mask, predicate)

    Whether the predicate holds in all the lanes of `mask`, in any, or is the same in all; and a `UInt32` with a bit for each
    lane in which it holds. The older names, without `_sync`, take no mask.
    """)

document("atomic_add! atomic_sub! atomic_and! atomic_or! atomic_xor! atomic_min! atomic_max! atomic_xchg! atomic_cas!", """
        CUDA.atomic_add!(pointer(a, i), x)
        CUDA.atomic_cas!(pointer(a, i), expected, x)

    Change an element in one indivisible step, and give its old value. `sub`, `and`, `or`, `xor`, `min`, `max` and `xchg` are
    like `add`; `cas` stores `x` only if it finds `expected`. `CUDA.@atomic a[i] += x` is shorter.
    """)

document("atomic_dec!", "    CUDA.atomic_dec!(p, limit)\n\nCount down in one step, wrapping from 0 to `limit`, and give the old value.")

document("@cuStaticSharedMem @cuDynamicSharedMem", """
        @cuStaticSharedMem(T, dims), @cuDynamicSharedMem(T, dims, offset=0)

    The older spellings of `CuStaticSharedArray` and `CuDynamicSharedArray`.
    """)

document("@cuprintln", "    @cuprintln(xs...)\n\nPrint from a kernel, as `@cuprint` does, and end the line.")
document("clock", "    clock(UInt32), clock(UInt64)\n\nThe processor's cycle counter, in a kernel.")
document("nanosleep", "    nanosleep(nanoseconds)\n\nLet a kernel's thread pause for roughly that long.")
document("ldg unsafe_cached_load", "    ldg(a, i), unsafe_cached_load(p, i=1)\n\nRead an element that the kernel never writes.")
document("assume", "    CUDA.assume(condition)\n\nA promise that `condition` holds. It is accepted, and changes nothing.")

document("rsqrt rcbrt saturate powi scalbn nextafter logb ilogb normcdf normcdfinv", """
        CUDA.rsqrt(x), CUDA.rcbrt(x)              1 / sqrt(x), 1 / cbrt(x)
        CUDA.saturate(x)                          x clamped to [0, 1]
        CUDA.powi(x, n), CUDA.scalbn(x, n)        x^n, x * 2^n
        CUDA.nextafter(x, toward)                 the neighbouring float
        CUDA.logb(x), CUDA.ilogb(x)               the exponent, as a float and as an Int32
        CUDA.normcdf(x), CUDA.normcdfinv(p)       the normal distribution function, and its inverse
    """)

document("brev clz ffs popc mul24 mulhi hadd sad", """
        CUDA.brev(x), CUDA.popc(x)                the bits reversed; how many are set
        CUDA.clz(x), CUDA.ffs(x)                  the leading zeros; the place of the lowest set bit, from 1
        CUDA.mul24(x, y), CUDA.mulhi(x, y)        the product of the low 24 bits; the high half of the product
        CUDA.hadd(x, y), CUDA.sad(x, y, z)        (x + y) >> 1 with no overflow; abs(x - y) + z
    """)

document("pow atan2 lgamma tgamma erf erfc erfcx erfinv erfcinv pow_fast div_fast sin_fast cos_fast tan_fast exp_fast " *
         "exp10_fast log_fast log2_fast log10_fast", """
    One of CUDA C's mathematical functions, under the name that CUDAnative gave it. Julia's own functions work in kernels, and
    are the usual choice. Those that end in `_fast` may trade accuracy for speed on a GPU.
    """)

## Arrays

document("zeros ones fill cuzeros cuones cufill", """
        CUDA.zeros([T=Float32,] dims...), CUDA.ones([T=Float32,] dims...), CUDA.fill(x, dims...)

    A new `CuArray` of zeros, of ones, or of `x`.
    """)

document("rand randn rand! randn! rand_logn rand_logn! rand_poisson rand_poisson! curand curandn default_rng", """
        CUDA.rand([T=Float32,] dims...), CUDA.randn([T=Float32,] dims...)
        CUDA.rand_logn([T,] dims...; mean=0, stddev=1), CUDA.rand_poisson([T,] dims...; lambda=1)

    A `CuArray` of uniform, normal, log-normal or Poisson numbers; the forms with `!` fill one. They come from
    `CUDA.default_rng()`, which `CUDA.seed!` makes repeatable.
    """)

document("CuVector CuMatrix CuVecOrMat DenseCuArray DenseCuVector DenseCuMatrix DenseCuVecOrMat",
         "A `CuArray`, of the dimensions that the name says. Every `CuArray` is dense.")
document("StridedCuArray StridedCuVector StridedCuMatrix StridedCuVecOrMat", "A `CuArray`, or a view of one by integers and ranges.")
document("AnyCuArray AnyCuVector AnyCuMatrix AnyCuVecOrMat", "A `CuArray`, or a view, reshape, transpose or other wrapper of one.")
document("CuDeviceVector CuDeviceMatrix", "A `CuDeviceArray` of one or two dimensions: what a kernel gets for a `CuVector` or `CuMatrix`.")
document("is_device is_unified is_host", "    is_device(a), is_unified(a), is_host(a)\n\nWhich kind of memory a `CuArray` is in.")
document("OutOfGPUMemoryError", "Thrown when the device has no memory for an array, even after the pool has given back what it held.")

document("free_memory available_memory total_memory used_memory cached_memory memory_info pool_status memory_status totalmem", """
        CUDA.free_memory(), CUDA.total_memory(), CUDA.memory_info(), totalmem(device)
        CUDA.used_memory(), CUDA.cached_memory(), CUDA.pool_status()

    In bytes: what is free on the device, what it has, and both; what live arrays use, and what the pool holds with them.
    `pool_status` prints these.
    """)

## Devices, streams and graphs

document("devices ndevices current_device deviceid", """
        devices(), ndevices(), current_device(), deviceid([device])

    All the devices, their number, the task's, and a device's ordinal, from 0. The CPU backend is one device.
    """)

document("has_cuda has_cuda_gpu", "    has_cuda(), has_cuda_gpu()\n\nWhether kernels can run. The CPU backend counts; `CUDA.backend()` tells the two apart.")

document("name capability attribute", """
        name(device), capability(device), attribute(device, CUDA.DEVICE_ATTRIBUTE_WARP_SIZE)

    A device's name, its compute capability as a `VersionNumber`, and one of the driver's figures for it.
    """)

document("limit limit!", "    limit(CUDA.LIMIT_STACK_SIZE), limit!(which, value)\n\nRead or set one of the device's resource limits.")
document("nextwarp prevwarp", "    nextwarp(device, threads), prevwarp(device, threads)\n\n`threads`, rounded up or down to whole warps.")
document("device_reset! destroy!", "Does nothing: contexts and memory are released by themselves.")

document("context context! current_context CuCurrentContext", """
        context([device]), context!(c), context!(f, c)

    A device's primary context; and switching to its device, for good or while `f()` runs.
    """)

document("stream!", "    stream!(s), stream!(f, s)\n\nSend the task's work to the stream `s`, for good or while `f()` runs.")
document("default_stream legacy_stream per_thread_stream CuDefaultStream",
         "    default_stream(), legacy_stream(), per_thread_stream()\n\nThe driver's special streams. A task starts with one of its own instead.")
document("priority priority_range", "    priority(stream), priority_range()\n\nA stream's priority, and those that `CuStream(; priority)` takes. Lower runs sooner.")
document("isdone", "    CUDA.isdone(stream or event)\n\nWhether the work so far has finished. It does not wait.")

document("CuEvent record", """
        event = CuEvent()
        record(event, [stream])

    Mark a point in a stream, for `synchronize(event)`, `CUDA.wait(event)` and `elapsed(start, stop)`.
    """)

document("CuGraph CuGraphExec instantiate is_capturing", """
        exec = instantiate(capture(f))
        CUDA.launch(exec)

    A `CuGraph` is recorded work, and a `CuGraphExec` is one that is ready to launch. `is_capturing([stream])` says whether work
    is being recorded.
    """)

## Compiled kernels

document("registers maxthreads memory", """
        CUDA.registers(kernel), CUDA.maxthreads(kernel), CUDA.memory(kernel)

    For what `@cuda launch=false` gives: the registers of a thread, the most threads of a block, and the bytes of each kind of memory.
    """)

document("version", "    CUDA.version(), CUDA.version(kernel)\n\nThe driver's CUDA version, or the versions that a kernel was compiled for.")
document("return_type", "    CUDA.return_type(f, Tuple{types...})\n\nThe type that `f` gives in a kernel.")
document("CuModuleFile", "    CuModuleFile(path)\n\nA `CuModule` from a file of PTX or a cubin. It needs a GPU.")
document("InvalidIRError KernelError", "Thrown when a function cannot be compiled as a kernel. The message gives each reason and its place.")
document("@cufunc", "    CUDA.@cufunc f(x) = ...\n\nDefines the method as it is: every function can be called from a kernel.")
document("@device_function", "    CUDA.@device_function f(x) = ...\n\nDefine a method that only kernels see.")

document(join(("@device_code_$stage code_$stage" for stage in keys(STAGES)), ' '), """
        @device_code_typed [io=stdout] expression
        CUDA.code_typed([io,] f, Tuple{types...})

    Show a stage of each kernel that the expression launches, or of one function. `lowered` is before inference, `warntype` has the
    inferred types, `typed` is optimised, `llvm` is the generated C or CUDA C, and `ptx` and `sass` are the GPU's code.
    """)

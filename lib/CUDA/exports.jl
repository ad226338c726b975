# What `using CUDA` brings in. The legacy packages each export one part.

const KERNEL_NAMES = Symbol[
    Symbol("@cuda"), :cufunction, :cudaconvert, :nextwarp, :prevwarp,
    :threadIdx, :blockIdx, :blockDim, :gridDim, :laneid, :lanemask, :warpsize, :active_mask, :FULL_MASK,
    :CuDeviceArray, :CuDeviceVector, :CuDeviceMatrix, :AS, :ldg, :unsafe_cached_load,
    :CuStaticSharedArray, :CuDynamicSharedArray, Symbol("@cuStaticSharedMem"), Symbol("@cuDynamicSharedMem"),
    :sync_threads, :sync_threads_count, :sync_threads_and, :sync_threads_or, :sync_warp, :barrier_sync,
    :threadfence, :threadfence_block, :threadfence_system, :clock, :nanosleep,
    :shfl_sync, :shfl_up_sync, :shfl_down_sync, :shfl_xor_sync,
    :vote_all_sync, :vote_any_sync, :vote_uni_sync, :vote_ballot_sync,
    :CG, :this_grid, :sync_grid, :WMMA,
    Symbol("@cuprint"), Symbol("@cuprintln"), Symbol("@cuprintf"), Symbol("@cushow"), Symbol("@cuassert"),
    Symbol("@device_code"), Symbol("@device_code_lowered"), Symbol("@device_code_typed"),
    Symbol("@device_code_warntype"), Symbol("@device_code_llvm"), Symbol("@device_code_ptx"),
    Symbol("@device_code_sass"),
]

const ARRAY_NAMES = Symbol[
    :CuArray, :CuVector, :CuMatrix, :CuVecOrMat, :cu, :CuIterator, :is_device, :is_unified, :is_host,
    :DenseCuArray, :DenseCuVector, :DenseCuMatrix, :DenseCuVecOrMat,
    :StridedCuArray, :StridedCuVector, :StridedCuMatrix, :StridedCuVecOrMat,
    :AnyCuArray, :AnyCuVector, :AnyCuMatrix, :AnyCuVecOrMat, :OutOfGPUMemoryError,
]

const DRIVER_NAMES = Symbol[
    :CuError, :CuPtr, :CU_NULL, :CuRef, :CuDim3, :has_cuda, :has_cuda_gpu,
    :CuDevice, :device, :device!, :device_reset!, :devices, :ndevices, :deviceid, :name, :uuid, :totalmem, :capability,
    :attribute, :attributes, :warpsize, :CuContext, :context, :context!, :current_context, :current_device, :limit, :limit!,
    :CuStream, :stream, :stream!, :default_stream, :legacy_stream, :per_thread_stream, :priority, :priority_range,
    :synchronize, :device_synchronize, :CuEvent, :record, :elapsed,
    :CuGraph, :CuGraphExec, :capture, :instantiate, :launch, :update, :is_capturing, Symbol("@captured"),
    :CuModule, :CuModuleFile, :CuFunction, :CuGlobal, :cudacall, :launch_configuration, :occupancy, :active_blocks,
]

Core.eval(CUDA, Expr(:export, KERNEL_NAMES..., ARRAY_NAMES..., DRIVER_NAMES...))

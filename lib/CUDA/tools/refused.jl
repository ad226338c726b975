# The parts of CUDA.jl that Kiln lacks. Using one says so, where an undefined name would only suggest a misspelling.

const REFUSED = (
    "textures" => (:CuTexture, :CuTextureArray, :CuDeviceTexture, :NearestNeighbour, :LinearInterpolation, :CubicInterpolation),
    "thread block clusters" => (:clusterIdx, :clusterDim, :gridClusterDim, :blockIdxInCluster, :linearBlockIdxInCluster,
                                :linearClusterSize, :cluster_arrive, :cluster_arrive_relaxed, :cluster_wait, :CuDistributedSharedArray),
    "dynamic parallelism" => (:dynamic_cufunction, :CuDeviceStream),
    "programmatic dependent launches" => (:trigger_programmatic_launch_completion, :grid_dependency_synchronize),
    "ending a thread other than by returning from the kernel" => (:exit,),
    "the device heap" => (:malloc,),
    "linking device code" => (:CuLink,),
    "raw buffers, other than a CuArray and its `pointer`" => (:alloc, :free, :memset, :register, :unregister),
    "compiling and launching in separate steps, other than by `@cuda launch=false`" => (:KernelCall, :kernel_compile, :kernel_launch, :rebind),
    "choosing an instruction set" => (:SMVersion,),
    "setting a cache preference, other than by FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT" => (:cache_config!,),
    "memory pools of your own" => (:CuMemoryPool,),
    "peer access between devices" => (:can_access_peer, :enable_peer_access),
    "queries of the target in a kernel" => (:compute_capability, :ptx_isa_version),
    "arithmetic with a chosen rounding" => Tuple(Symbol(op, :_, mode) for op in (:add, :sub, :mul, :div, :fma) for mode in (:rn, :rz, :rm, :rp)),
)

for (feature, names) in REFUSED, name in names
    @eval $name(args...; options...) = error($("`$name` is not available: Kiln does not support $feature"))
end

export CuTexture, CuTextureArray, CuDeviceTexture, clusterIdx, clusterDim, gridClusterDim, blockIdxInCluster,
    linearBlockIdxInCluster, linearClusterSize, cluster_arrive, cluster_arrive_relaxed, cluster_wait,
    CuDistributedSharedArray, dynamic_cufunction, CuDeviceStream, trigger_programmatic_launch_completion,
    grid_dependency_synchronize, CuLink, CuMemoryPool, can_access_peer, enable_peer_access

"Loads, and has types that methods may mention. Making a sparse array is refused."
module cuSPARSE
import SparseArrays

for (name, N) in (:CuSparseVector => 1, :CuSparseMatrixCSC => 2, :CuSparseMatrixCSR => 2, :CuSparseMatrixCOO => 2, :CuSparseMatrixBSR => 2)
    @eval abstract type $name{Tv,Ti} <: SparseArrays.AbstractSparseArray{Tv,Ti,$N} end
    Core.eval(cuSPARSE, Expr(:export, name))
end

handle() = SparseArrays.refuse("cuSPARSE.handle")
end

const CUSPARSE = cuSPARSE

export cuSPARSE, CUSPARSE

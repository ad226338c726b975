"CUDA.jl's arrays and kernels without its vendor libraries, which cost nothing here until they are used."
module CUDACore

import CUDA

CUDA.share_names(CUDACore, Symbol[CUDA.KERNEL_NAMES..., CUDA.ARRAY_NAMES..., CUDA.DRIVER_NAMES...])

end

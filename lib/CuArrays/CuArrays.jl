"The package that had CUDA.jl's arrays until 2020. It allows scalar indexing on the host."
module CuArrays

import CUDA

__init__() = CUDA.SCALAR_INDEXING[] == CUDA.SCALARS_UNDECIDED && CUDA.allowscalar(true)

CUDA.share_names(CuArrays, Symbol[CUDA.ARRAY_NAMES..., :cuzeros, :cuones, :cufill, :curand, :curandn])

end

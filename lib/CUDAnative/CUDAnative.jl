"The package that had CUDA.jl's kernels until 2020. Its thread indices are `Int`s."
module CUDAnative

import CUDA

for index in (:threadIdx, :blockIdx, :blockDim, :gridDim)
    @eval @inline $index() = (i = CUDA.$index(); (x=Int(i.x), y=Int(i.y), z=Int(i.z)))
end

@inline laneid() = Int(CUDA.laneid())

CUDA.share_names(CUDAnative, Symbol[CUDA.KERNEL_NAMES..., :device!, :device_reset!, :shfl, :shfl_up, :shfl_down, :shfl_xor,
                                    :vote_all, :vote_any, :vote_ballot])

end

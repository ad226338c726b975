# expect: DimensionMismatch
# expect: sizes (6, 2) and (2,)
using CUDA

CUDA.ones(6, 2) .+ 2 .* CUDA.ones(2)  # <- here

# expect: a reduction on a CuArray runs as a kernel
# expect: `scale`
using CUDA

scale = 2
sum(x -> scale * x, CUDA.ones(2))  # <- here

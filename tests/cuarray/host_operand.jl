# expect: Vector{Float64} on the host cannot be combined with a CuArray
using CUDA

CUDA.ones(2) .+ [1.0, 2.0]  # <- here

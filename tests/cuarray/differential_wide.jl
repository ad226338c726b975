# A seeded slice of the differential suite, on the wide kernels.
using CUDA
include("files/differential.jl")

run_slice(2, 6, ((0, 3), (1, 1), (33, 2), (257, 3), (4099, 2)), "--wide")

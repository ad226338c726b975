# A seeded slice of the differential suite, on the loop kernels where the backend is the CPU.
include("files/differential.jl")

run_slice(1, 6, ((0, 3), (1, 1), (33, 2), (257, 3), (4099, 2)), "--loop")

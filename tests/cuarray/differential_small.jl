# A seeded slice of the differential suite, on operations that the CPU backend runs as host code.
include("files/differential.jl")

rng = Xoshiro(3)
names = ("fused broadcast", "overlapping broadcast", "sum along", "extrema", "findmax along", "cumsum along", "sort along",
         "sortperm", "gather", "permutedims")
run_cases(rng, [rand(rng, cases(rng, operation)) for operation in OPERATIONS if operation.name in names], ((0, 3), (1, 1), (33, 2)))

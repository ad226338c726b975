# Ranges: vectors of evenly spaced values that store only their ends.

include("ordinal.jl")
include("twice_precision.jl")
include("floating.jl")
include("constructors.jl")
include("loops.jl")
include("indexing.jl")
include("arithmetic.jl")
include("queries.jl")
include("logarithmic.jl")

export StepRange, StepRangeLen, LinRange, range, logrange, intersect, issubset, issorted, sort, sort!, sortperm,
    extrema, argmin, argmax, allunique

# Random numbers. Base exports `rand` and `randn`; the Random package exports the rest.

include("generators.jl")
include("samplers.jl")
include("distributions.jl")
include("arrays.jl")

export rand, randn

println(basename(@__FILE__))
include("../second.jl") + 1

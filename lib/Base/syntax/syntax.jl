# Code as data, and the macros that rewrite it.

include("names.jl")
include("trees.jl")
include("show.jl")
include("show_operators.jl")
include("show_blocks.jl")
include("meta.jl")
include("places.jl")
include("kwdef.jl")
include("enums.jl")
include("fastmath.jl")
include("cartesian.jl")

export @__LINE__, @__FILE__, @__DIR__
export Meta, macroexpand, @macroexpand, @macroexpand1, @kwdef, Enum, @enum, instances, @fastmath

"A package of the user's own."
module Shapes
export area
include("area.jl")
__init__() = println("Shapes starts")
end

"What kiln.h and `kiln export` ask of the library: arrays on the caller's memory, launches, and kernels as source."
module Kiln

import Adapt, CUDA
using Base: @propagate_inbounds
using CUDA: CuArray, CuPtr

include("window.jl")
include("embedding.jl")
include("export_signature.jl")
include("export.jl")

end

"GPUArraysCore's names. The operations on arrays come with CUDA."
module GPUArrays

import CUDA, GPUArraysCore
using CUDA: unsafe_free!
using GPUArraysCore

Core.eval(GPUArrays, Expr(:export, names(GPUArraysCore)...))

default_rng(::Type{<:CUDA.CuArray}) = CUDA.default_rng()

end

"""
Kernels and arrays for NVIDIA GPUs, with CUDA.jl's interface. Without a GPU they run on the CPU.

Several names here (`zeros`, `fill`, `rand`, `wait`, `@sync`, `@time`) hide Base's inside this module.
"""
module CUDA

import Adapt, LinearAlgebra, NVTX, Random, SpecialFunctions, Statistics
using Adapt: adapt, WrappedArray
using Base: @device, @foldable, @propagate_inbounds, tail, isexpr
using Core: add_int, sub_int, mul_int, lt_int, le_int, bitcast, cast_number

include("exports.jl")
export NVTX # older programs get it from here

include("runtime/errors.jl")
include("runtime/handles.jl")
include("runtime/state.jl")
include("runtime/attributes.jl")
include("runtime/devices.jl")
include("runtime/streams.jl")
include("runtime/graphs.jl")

include("kernel/indices.jl")
include("kernel/pointers.jl")
include("kernel/array.jl")
include("kernel/shared.jl")
include("kernel/scratch.jl")
include("kernel/lazy.jl")
include("kernel/postponed.jl")
include("kernel/warps.jl")
include("kernel/atomics.jl")
include("kernel/groups.jl")
include("kernel/printing.jl")
include("kernel/math.jl")
include("kernel/random.jl")
include("kernel/wmma.jl")

include("memory/pool.jl")
include("memory/array.jl")
include("memory/shapes.jl")
include("memory/scalars.jl")

include("launch/convert.jl")
include("launch/frozen.jl")
include("launch/launch.jl")
include("launch/macro.jl")
include("launch/occupancy.jl")
include("launch/foreign.jl")
include("launch/backend.jl")

include("memory/copy.jl")
include("memory/construct.jl")
include("memory/random.jl")
include("memory/cuRAND.jl")

include("arrays/arrays.jl")

include("linalg/linalg.jl")
include("fft/fft.jl")

include("tools/reflection.jl")
include("tools/timing.jl")
include("tools/profile.jl")
include("tools/info.jl")
include("tools/legacy.jl")
include("tools/refused.jl")

using LinearAlgebra, Random, Statistics # programs write `CUDA.dot` and `CUDA.mean`
include("tools/help.jl")

end

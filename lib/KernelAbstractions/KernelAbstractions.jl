"""
Kernels that are written once, for `CPU()` and `CUDABackend()`, with the interface of KernelAbstractions 0.9.

A barrier may stand anywhere on either backend, and ordinary variables keep their values across it.
"""
module KernelAbstractions

import Adapt, CUDA
using Adapt: adapt
using Atomix: @atomic, @atomicswap, @atomicreplace
using Base: @device, @propagate_inbounds, isexpr, tail
using CUDA: Backend, GPU, CUDABackend, CuArray, synchronize
using StaticArrays: MArray

export @kernel, @Const, @index, @groupsize, @ndrange, @localmem, @private, @uniform, @synchronize, @print,
    Backend, GPU, CPU, get_backend, allocate, synchronize, Device, Event, MultiEvent, NoneEvent, async_copy!

include("backends.jl")
include("items.jl")
include("language.jl")
include("launch.jl")
include("host.jl")
include("compiled_cpu.jl")
include("events.jl")

module NDIteration
using ..KernelAbstractions: StaticSize, DynamicSize
export StaticSize, DynamicSize
end

module Extras

const LoopInfo = Extras

export @unroll

"Gives back the loop. The C compiler unrolls one whose length is a small constant."
macro unroll(args...)
    Base.isexpr(args[end], :for) || throw(ArgumentError("@unroll must be followed by a `for` loop"))
    return esc(args[end])
end

end

end

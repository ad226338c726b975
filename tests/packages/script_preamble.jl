# What scripts load before they start, and then hardly use.
import Pkg
Pkg.activate(@__DIR__)
Pkg.instantiate()
Pkg.add(["CUDA", "Printf"])
using Revise, NVTX, AMDGPU, Metal

println(basename(Pkg.project().path), " ", AMDGPU.functional(), " ", Metal.functional())
println(first(split(try Pkg.add("NoSuchPackage") catch e e.msg end, ':')))
println(first(split(try ROCArray([1]) catch e e.msg end, ':')))
AMDGPU.functional() && @roc groupsize=1 kernel()

NVTX.@annotate function halve(x)
    x > 0 && return x / 2
end
NVTX.@mark error("a message is evaluated only for a profiler")
NVTX.@range "outer" color=1 begin
    half = NVTX.@range halve(3)
end
println(half)
@assert haskey(Pkg.project().dependencies, "CUDA") && !haskey(Pkg.installed(), "Flux")

"Timing code over many runs: `@btime`, `@benchmark`, groups of benchmarks, and their statistics."
module BenchmarkTools

using Base: isexpr, fixed_text
import Statistics: mean, median, std, var

export @benchmark, @benchmarkable, @belapsed, @btime, @btimed, @ballocated, @ballocations, @tagged
export BenchmarkGroup, addgroup!, leaves, tune!, warmup, loadparams!, params
export gctime, memory, allocs, ratio, judge, isinvariant, isregression, isimprovement, invariants,
    regressions, improvements
export mean, median, std, var, rmskew, rmskew!, trim

include("trials.jl")
include("running.jl")
include("macros.jl")
include("groups.jl")
include("report.jl")

end

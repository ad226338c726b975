"Unit tests: `@test` and its kin, gathered by `@testset`."
module Test

using Base: isexpr
using Base.CoreLogging: AbstractLogger, Info, LogLevel, with_logger

export @test, @test_throws, @test_broken, @test_skip, @test_warn, @test_nowarn, @test_logs, @testset, @inferred
export TestSetException, TestLogger, LogRecord

include("results.jl")
include("testsets.jl")
include("summary.jl")
include("assertions.jl")
include("output.jl")

end

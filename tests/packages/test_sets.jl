# Failures are reported and counted, and the set goes on.
using Test, Logging
report = mktemp() do path, io
    failure = redirect_stdout(io) do
        try
            @testset "outer" showtiming = false begin
                x = 3
                @test x ≈ 3.05 atol = 0.1
                @test 1 < x < 2
                @test !isequal(x, 3)
                @test x
                @test x == 4 broken = true
                @test_throws "bad" error("a bad thing")
                @test_throws ArgumentError x
                @test (@test_logs (:warn, r"low") (@warn "too low"; 7)) == 7
                @test @inferred(abs(-x)) == 3
                @testset showtiming = false for i in 1:3
                    i == 3 && break
                    @test i == 1
                end
            end
        catch e
            e
        end
    end
    close(io)
    print(replace(read(path, String), r" at .*\.jl" => " at line"))
    println(failure)
end

@test_logs (:warn, "once") foreach(_ -> @warn("once", maxlog = 1), 1:2)
@testset let x = 1
    println(@test_throws "1" error(x))
end

with_logger(ConsoleLogger(stdout)) do
    for n in 1:3
        @info "round" n half = n / 2 maxlog = 2
        @debug error("not evaluated")
    end
    @warn "two\nlines" _file = "here.jl" _line = 1
end

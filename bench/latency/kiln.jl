# What small things cost on the host: a launch, and an operation on tiny arrays. Times are for a thousand calls.
using CUDA

touch!(x) = nothing

function launches(x)
    for _ in 1:1000
        @cuda touch!(x)
    end
    return x
end

function additions(x)
    y = x
    for _ in 1:1000
        y = x .+ x
    end
    return y
end

function measure(work, name::String)
    x = CUDA.ones(16)
    check, best, started = sum(work(x)), Inf, time_ns()
    while time_ns() - started < 2e9
        start = time_ns()
        work(x)
        synchronize()
        best = min(best, (time_ns() - start) / 1e6)
    end
    println(name, '\t', best, '\t', check)
end

measure(launches, "1,000 launches")
measure(additions, "1,000 tiny x .+ y")

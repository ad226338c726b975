# What small things cost on the host: a launch, and an operation on tiny arrays. Times are for a thousand calls.
using CUDA

include("../common/measure.jl")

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

function measure_calls(work, name::String)
    x = CUDA.ones(16)
    check = sum(work(x))
    print_result(name, best_milliseconds(() -> work(x); seconds=2, calls=1), check)
end

measure_calls(launches, "1,000 launches")
measure_calls(additions, "1,000 tiny x .+ y")

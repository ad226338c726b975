# A kernel's exception has its mutable objects as they were at the throw.

using CUDA, StaticArrays

mutable struct Failure <: Exception
    code::Int
    stage::Symbol
end

function changed_vector(n)
    v = MVector(1, 2)
    v[n] = 9
    n > 0 && error("v = $v")
end

function changed_exception(n)
    failure = Failure(0, :start)
    failure.code, failure.stage = n, :finish
    n > 0 && throw(failure)
end

function chosen_vector(n)
    v = n > 1 ? MVector(1, 2) : MVector(3, 4)
    n > 0 && error("v = $v")
end

function report(v, depth)
    depth == 0 && error("v = $v")
    v[1] += depth
    report(v, depth - 1)
end
passed_vector(n) = report(MVector(0, 0), 3n)

for kernel in (changed_vector, changed_exception, chosen_vector, passed_vector)
    try
        CUDA.@sync @cuda kernel(1)
    catch e
        println(first(split(sprint(showerror, e), '\n')))
    end
end

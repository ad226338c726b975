# A thread that waits at a barrier has room for its own large arrays.
# flags: --backend=cpu
using CUDA, StaticArrays

function own_total(n)
    own = MVector{17000,Float64}(undef)
    for i in 1:n
        own[i] = threadIdx().x
    end
    sync_threads()
    total = 0.0
    for i in 1:n
        total += own[i]
    end
    return total
end

large!(a, n) = (a[threadIdx().x] = own_total(n); nothing)

a = CUDA.zeros(Float64, 4)
@cuda threads=4 large!(a, 17000)
println(Array(a))

function vast!(a, i)
    own = MVector{1_000_000,Float64}(undef)
    own[i] = 1
    a[1] = own[2i - 1]
end

try
    @cuda vast!(a, 1)
catch e
    println(occursin("variables can take up to", e.msg))
end

# flags: --native=forced
# A check that a row of threads makes together must not come before what one of its threads would have thrown.
using CUDA

function after_check!(a, x)
    i = threadIdx().x
    x[i] > 0 || throw(DomainError(i))
    a[i] = 1
end

function after_branch!(a, x)
    i = threadIdx().x
    if x[i] < 1
        x[1] > 0 && throw(DomainError(i))
        a[1] = 2
    end
    a[i] = 1
end

for kernel in (after_check!, after_branch!)
    try
        CUDA.@sync @cuda threads=8 kernel(CUDA.zeros(7), CuArray([1, 1, 1, 1, 1, 1, 1, 0]))
    catch e
        println(typeof(e.cause))
    end
end

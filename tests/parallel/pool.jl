# Each way in which a launch uses the pool: plain blocks, lockstep, fibers, a grid-wide barrier, output and a throw.
using CUDA

global_index() = (blockIdx().x - 1) * blockDim().x + threadIdx().x

function count_up!(a, total)
    i = global_index()
    a[i] += sum(a[i:i] .+ 1)
    CUDA.@atomic total[1] += 1
end

function vote!(a)
    i = global_index()
    a[i] = vote_any_sync(0xffffffff, i % 64 == 0)
    i % 4096 == 0 && @cuprint(".")
end

function rotate!(a)
    i = global_index()
    next = a[mod1(i + 1, length(a))]
    CG.sync(CG.this_grid())
    a[i] = next
end

const n = 2^16
a, total = CUDA.zeros(Int, n), CUDA.zeros(Int, 1)
for _ in 1:5
    @cuda threads=64 blocks=n÷64 count_up!(a, total)
end
println(sum(a), " ", Array(total))

@cuda threads=64 blocks=n÷64 vote!(a)
synchronize()
println(sum(a))

ring = CuArray(1:128)
@cuda threads=32 blocks=4 cooperative=true rotate!(ring)
println(Array(ring) == circshift(1:128, -1))

try
    @cuda threads=64 blocks=n÷32 count_up!(a, total)
    synchronize()
catch e
    println(typeof(e.cause))
end

# A grid's barrier orders every block's writes, and needs a cooperative launch.
using CUDA

function shift!(a, rounds)
    grid = CG.this_grid()
    i = CG.thread_rank(grid)
    for _ in 1:rounds
        next = a[mod1(i + 17, length(a))]
        CG.sync(grid)
        a[i] = next
        CG.sync(grid)
    end
    return
end

a = CuArray(collect(1:240))
@cuda cooperative=true threads=48 blocks=5 shift!(a, 3)
println(Array(a) == circshift(1:240, -51))

@cuda threads=48 blocks=5 shift!(a, 1)
try
    synchronize()
catch e
    println(e.cause.msg)
end

try
    @cuda cooperative=true threads=48 blocks=100_000 shift!(a, 1)
catch e
    println(e.code, " ", occursin("100000 blocks", e.message))
end

# Every thread of a three-dimensional launch runs once, and knows its place.
using CUDA

function visit!(seen, sizes)
    t, b, d = threadIdx(), blockIdx(), blockDim()
    seen[(b.x-1)*d.x+t.x, (b.y-1)*d.y+t.y, (b.z-1)*d.z+t.z] += 1
    if t == b == (x=1, y=1, z=1)
        sizes[1] = (Tuple(blockDim())..., Tuple(gridDim())...)
    end
end

seen, sizes = CUDA.zeros(Int, 15, 4, 6), CuArray{NTuple{6,Int32}}(undef, 1)
kernel = @cuda threads=(5, 2, 3) blocks=(3, 2, 2) visit!(seen, sizes)
println(all(==(1), Array(seen)), " ", Array(sizes)[1])

kernel(seen, sizes; threads=(15, 4), blocks=(1, 1, 6))
@cuda ((1, 1, 1), (15, 4, 6)) visit!(seen, sizes)
threads, blocks = (1, 1, 1), (15, 4, 6)
@cuda threads blocks name="visit" maxthreads=1 maxregs=64 fastmath=true visit!(seen, sizes)
println(all(==(4), Array(seen)))

config = launch_configuration(kernel.fun; max_threads=256)
println(config.threads, " ", config.blocks >= 1, " ", 0 < occupancy(kernel.fun, 256) <= 1)

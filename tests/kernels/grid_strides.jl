# Neighbouring blocks take turns at a grid-stride loop on the CPU, and each must keep its own shared memory.
using CUDA

function bins_by_block!(out, x)
    counts, extra = CuStaticSharedArray(Int32, 64), CuDynamicSharedArray(Int32, 64)
    t = threadIdx().x
    counts[t], extra[t] = 0, blockIdx().x
    sync_threads()
    for i in (blockIdx().x-1)*64+t:gridDim().x*64:length(x)
        CUDA.@atomic counts[min(64, unsafe_trunc(Int32, 2x[i]))] += Int32(1)
    end
    sync_threads()
    out[t, blockIdx().x] = counts[t] + 1000 * extra[65-t]
end

blocks = 301
x = Float32.(mod1.(1:(64blocks*4+1000), 37))
expected = [1000b for t in 1:64, b in 1:blocks]
for i in eachindex(x)
    expected[min(64, Int(2x[i])), mod1(cld(i, 64), blocks)] += 1
end
out = CUDA.zeros(Int, 64, blocks)
@cuda threads=64 blocks=blocks shmem=256 bins_by_block!(out, CuArray(x))
println(Array(out) == expected)

x[64blocks*2+64*5+7] = -3
try
    @cuda threads=64 blocks=blocks shmem=256 bins_by_block!(out, CuArray(x))
    synchronize()
catch e
    println(typeof(e.cause), " at ", e.cause.i, " in thread ", e.thread[1], " of block ", e.block[1])
end

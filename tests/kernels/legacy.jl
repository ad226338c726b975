# The old packages have Int indices, shuffles with no mask, and scalar indexing on the host.
using CUDAnative, CuArrays, CUDAdrv

function sizes!(out)
    tile = @cuStaticSharedMem(Float32, 32)
    tile[threadIdx().x] = CUDAnative.pow(2f0, shfl_down(threadIdx().x, 1) % 3)
    sync_threads()
    out[threadIdx().x] = tile[threadIdx().x] + sizeof(blockIdx().x)
    sync_threads()
    @atomic out[2] += 1
    return
end

out = CuArrays.zeros(32)
CuArrays.@sync @cuda threads=32 sizes!(out)
println(out[1], " ", out[2], " ", attribute(CuDevice(0), CUDAdrv.MAX_THREADS_PER_BLOCK))

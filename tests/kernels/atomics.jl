# Atomic updates of every width, through views, with and without an instruction of their own.
using CUDA

function update!(a)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    CUDA.@atomic a[1] += 1
    CUDA.@atomic a[2] -= 1
    CUDA.@atomic a[3] = max(a[3], i)
    CUDA.@atomic a[end] = min(a[end], i)
    return
end

for T in (Int8, UInt16, Int64, Float16, Float64)
    a = CuArray(T[0, 120, 0, 99])
    @cuda threads=40 blocks=3 update!(a)
    println(Array(a))
end

m = CUDA.fill(Int32(120), 2, 4)
@cuda threads=40 blocks=3 update!(view(m, 2, :))
println(Array(m))

function by_pointer!(a, old)
    old[1] = CUDA.atomic_xchg!(pointer(a, 1), 5)
    old[2] = CUDA.atomic_cas!(pointer(a, 2), Int32(2), Int32(6))
    old[3] = CUDA.atomic_cas!(pointer(a, 3), Int32(0), Int32(7))
    old[4] = CUDA.atomic_inc!(pointer(a, 4), Int32(4))
    old[5] = CUDA.atomic_dec!(pointer(a, 5), Int32(9))
    old[6] = CUDA.atomic_xor!(pointer(a, 6), Int32(3))
    return
end

a, old = CuArray(Int32[1, 2, 3, 4, 0, 6]), CUDA.zeros(Int32, 6)
@cuda by_pointer!(a, old)
println(Array(old), " ", Array(a))

# The first warp waits for a flag that the second sets.
function handshake!(flag, out)
    if threadIdx().x == 1
        while CUDA.atomic_add!(pointer(flag), Int32(0)) == 0 end
        threadfence()
        out[2] = out[1] + 1
    elseif threadIdx().x == 64
        out[1] = 41
        threadfence()
        CUDA.atomic_xchg!(pointer(flag), Int32(1))
    end
    return
end

out = CUDA.zeros(Int, 2)
@cuda threads=64 handshake!(CUDA.zeros(Int32, 1), out)
println(Array(out))

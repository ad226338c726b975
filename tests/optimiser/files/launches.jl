# Large launches, whose generated code tests/optimiser/variants.sh looks at.
using CUDA

function stencil!(out, a, n)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    j = (blockIdx().y - 1) * blockDim().y + threadIdx().y
    if 1 < i < n && 1 < j < n
        out[i, j] = a[i-1, j] + a[i+1, j] + a[i, j-1] + a[i, j+1]
    end
end

function unravel!(out, rows)
    for i in (blockIdx().x-1)*blockDim().x+threadIdx().x:gridDim().x*blockDim().x:length(out)
        out[i] = (i - 1) ÷ rows + Int32(i)
    end
end

function tree!(out, x)
    partial, t = CuStaticSharedArray(Float32, 256), threadIdx().x
    partial[t] = x[(blockIdx().x-1)*256+t]
    half = 128
    while half >= 1
        sync_threads()
        t <= half && (partial[t] += partial[t+half])
        half ÷= 2
    end
    t == 1 && (out[blockIdx().x] = partial[1])
end

function rows!(a, b)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    @. a[i, :] = b
end

function tally!(bins, x)
    counts, t = CuStaticSharedArray(Int32, 256), threadIdx().x
    counts[t] = 0
    sync_threads()
    for i in (blockIdx().x-1)*256+t:gridDim().x*256:length(x)
        CUDA.@atomic counts[unsafe_trunc(Int32, 7x[i])] += Int32(1)
    end
    sync_threads()
    CUDA.@atomic bins[t] += counts[t]
end

function wrap!(total, a)
    i, j = Tuple(CartesianIndices(a)[(blockIdx().x-1)*blockDim().x+threadIdx().x])
    x = a[mod1(i + 1, size(a, 1)), j]
    while x < 100
        x *= 3
    end
    CUDA.@atomic total[1] += x
end

n = 2048
a, out = CuArray(ones(Float32, n, n)), CuArray(zeros(Float32, n, n))
@cuda threads=(32, 8) blocks=(n ÷ 32, n ÷ 8) stencil!(out, a, n)
@cuda threads=256 blocks=64 unravel!(out, 1000)
@cuda threads=256 blocks=n^2 ÷ 256 tree!(out, a)
@cuda threads=256 blocks=n ÷ 256 rows!(out, CuArray(ones(Float32, n)))
@cuda threads=256 blocks=64 tally!(CUDA.zeros(Int32, 256), a)
@cuda threads=256 blocks=64 wrap!(out, a)
synchronize()

# Large launches of kernels that the CPU reshapes to vectorise them. Each must match the same function run on the host.
using CUDA

function over_grid!(f, out, args...)
    i, j = (blockIdx().x - 1) * blockDim().x + threadIdx().x, (blockIdx().y - 1) * blockDim().y + threadIdx().y
    i <= size(out, 1) && j <= size(out, 2) && (out[i, j] = f(i, j, args...))
end

function compare(f, a)
    out = CUDA.zeros(Int, size(a))
    @cuda threads=(16, 4) blocks=cld.(size(a), (16, 4)) over_grid!(f, out, CuArray(a))
    println(f, " ", Array(out) == [f(i, j, a) for i in axes(a, 1), j in axes(a, 2)])
end

function edges(i, j, a)
    n, m = size(a)
    return a[mod1(i + 3, n), mod1(j - 1, m)] + 2a[i == 1 ? n : i - 1, max(j - 1, 1)] + (i < n - 1 ? 3a[i+2, j] : -j)
end

function quotients(i, j, a)
    place = CartesianIndices((41, 5, 1000))[i+200j]
    return a[place[1], place[2]] + 7place[3] + rem(i - 90, 37) + fld(i - 100, 64)
end

function window(i, j, a)
    total = 0
    for q in -1:1, p in -2:2
        1 <= i + p <= size(a, 1) && 1 <= j + q <= size(a, 2) && (total += p * a[i+p, j+q])
    end
    return total
end

function collatz(i, j, a)
    n, steps = a[i, j] + 1, 0
    while n != 1 && steps < 100 + j
        n, steps = ifelse(iseven(n), n >> 1, 3n + 1), steps + 1
    end
    return 1000steps + n
end

a = [(31i + j^2) % 101 for i in 1:203, j in 1:87]
foreach(f -> compare(f, a), (edges, quotients, window, collatz))
compare(edges, a[1:150, [1:87; 1:50]])

function tally!(totals, a)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    i <= length(a) || return
    x, y = a[i], rand(Float32)
    x > 50 && CUDA.@atomic totals[1] += x
    x > 200 && CUDA.@atomic totals[2] += 1
    y < 0.25f0 && CUDA.@atomic totals[3] += 1
    return
end

totals = CuArray([0.0, -0.0, 0.0])
@cuda threads=128 blocks=cld(length(a), 128) tally!(totals, CuArray(a))
large, none, drawn = Array(totals)
println(large == sum(filter(>(50), a)), " ", none, " ", 0.22 < drawn / length(a) < 0.28)

# Threads return before the barrier, and in the last blocks all do.
function mirror!(out, a, weights)
    tile, x, y = CuStaticSharedArray(Int, (16, 4)), threadIdx().x, threadIdx().y
    i, j = (blockIdx().x - 1) * 16 + x, (blockIdx().y - 1) * 4 + y
    (i > 192 || j > 84) && return
    tile[x, y] = a[i, j] * weights[blockIdx().y]
    isodd(a[i, j]) && return
    sync_threads()
    out[i, j] = tile[17-x, 5-y]
    return
end

out = CUDA.zeros(Int, 192, 84)
@cuda threads=(16, 4) blocks=(13, 23) mirror!(out, CuArray(a), CuArray(1:21))
mirrored(k, n) = n * cld(k, n) + 1 - mod1(k, n)
println(Array(out) == [isodd(a[i, j]) ? 0 : a[mirrored(i, 16), mirrored(j, 4)] * cld(j, 4) for i in 1:192, j in 1:84])

# Launches of millions of threads, which are regrouped: fused across blocks on the CPU, and coarsened on a GPU.
using CUDA

global_x() = (blockIdx().x - 1) * blockDim().x + threadIdx().x
global_y() = (blockIdx().y - 1) * blockDim().y + threadIdx().y

function stencil!(out, a)
    i, j = global_x(), global_y()
    if 1 < i < size(a, 1) && 1 < j < size(a, 2)
        out[i, j] = a[i-1, j] + a[i+1, j] + a[i, j-1] + a[i, j+1]
    end
    if i == 1 && j <= size(a, 2)
        out[i, j] = j
    end
end

# These two can tell where each block begins.
label_x!(out) = global_x() <= length(out) && (out[global_x()] += 7blockIdx().x + threadIdx().x + gridDim().x)

function label_y!(out)
    i, j = global_x(), global_y()
    if i <= size(out, 1) && j <= size(out, 2)
        out[i, j] += 100blockIdx().y + threadIdx().y + gridDim().y
    end
end

for (n, m) in ((2100, 2111), (4096, 1024))
    h = Int32[(i * j) % 101 for i in 1:n, j in 1:m]
    out = CUDA.zeros(Int32, n, m)
    @cuda threads=(32, 8) blocks=cld.((n, m), (32, 8)) stencil!(out, CuArray(h))
    expected(i, j) = i == 1 ? j : i < n && 1 < j < m ? h[i-1, j] + h[i+1, j] + h[i, j-1] + h[i, j+1] : 0
    print(Array(out) == Int32[expected(i, j) for i in 1:n, j in 1:m], " ")

    line, blocks = CUDA.ones(Int32, n * m), cld(n * m, 100)
    @cuda threads=100 blocks=blocks label_x!(line)
    print(Array(line) == [1 + 7cld(i, 100) + mod1(i, 100) + blocks for i in 1:n*m], " ")

    fill!(out, 1)
    @cuda threads=(16, 6) blocks=cld.((n, m), (16, 6)) label_y!(out)
    println(all(Array(out) .== [1 + 100cld(j, 6) + mod1(j, 6) + cld(m, 6) for j in 1:m]'))
end

# The thread at fault is named in its own block's terms.
overrun!(out) = out[global_x()] = 1
try
    @cuda threads=128 blocks=200 overrun!(CUDA.zeros(128 * 200 - 1))
    synchronize()
catch e
    println(match(r"thread \(.*", sprint(showerror, e)).match)
end

choose(c) = @cuprintln(c ? "yes" : "no")
@cuda choose(false)
synchronize()

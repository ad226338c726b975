# Kernels as a user would write them, each under @inbounds and with its bounds checks.
using CUDA

include("../common/measure.jl")

# Defines the kernel twice. Its first argument says whether it checks its indices.
macro both_ways(definition)
    call, body = definition.args
    variant(flag, code) = Expr(:function, Expr(:call, call.args[1], :(::Val{$flag}), call.args[2:end]...), code)
    return esc(Expr(:block, variant(true, body), variant(false, :(@inbounds $body))))
end

global_x() = (blockIdx().x - 1) * blockDim().x + threadIdx().x
global_y() = (blockIdx().y - 1) * blockDim().y + threadIdx().y
global_z() = (blockIdx().z - 1) * blockDim().z + threadIdx().z

function distance(lat1, lon1, lat2, lon2)
    u, v = sin(0.5f0 * (lat2 - lat1)), sin(0.5f0 * (lon2 - lon1))
    return 12742f0 * asin(min(1f0, sqrt(u * u + cos(lat1) * cos(lat2) * v * v)))
end

@both_ways function haversine!(d, lat, lon, n)
    i, j = global_x(), global_y()
    if i <= n && j <= n
        d[i, j] = distance(lat[i], lon[i], lat[j], lon[j])
    end
end

@both_ways function stencil!(out, a, n)
    i, j = global_x(), global_y()
    if 1 < i < n && 1 < j < n
        out[i, j] = 0.2f0 * (a[i, j] + a[i-1, j] + a[i+1, j] + a[i, j-1] + a[i, j+1])
    end
end

@both_ways function matmul!(c, a, b, n)
    sa, sb = CuStaticSharedArray(Float32, (32, 32)), CuStaticSharedArray(Float32, (32, 32))
    i, j, tx, ty = global_x(), global_y(), threadIdx().x, threadIdx().y
    acc = 0f0
    for t in 0:32:n-1
        sa[tx, ty] = a[i, t+ty]
        sb[tx, ty] = b[t+tx, j]
        sync_threads()
        for k in 1:32
            acc += sa[tx, k] * sb[k, ty]
        end
        sync_threads()
    end
    c[i, j] = acc
end

struct Body
    x::Float32
    y::Float32
    z::Float32
    mass::Float32
end

@both_ways function nbody!(acc, bodies, n)
    tile = CuStaticSharedArray(Body, 256)
    i = global_x()
    p = bodies[i]
    ax = ay = az = 0f0
    for t in 0:256:n-1
        tile[threadIdx().x] = bodies[t+threadIdx().x]
        sync_threads()
        for k in 1:256
            q = tile[k]
            dx, dy, dz = q.x - p.x, q.y - p.y, q.z - p.z
            r = CUDA.rsqrt(dx * dx + dy * dy + dz * dz + 0.01f0)
            w = q.mass * r * r * r
            ax += dx * w
            ay += dy * w
            az += dz * w
        end
        sync_threads()
    end
    acc[1, i], acc[2, i], acc[3, i] = ax, ay, az
end

@both_ways function histogram!(bins, x, n)
    counts = CuStaticSharedArray(Int32, 256)
    counts[threadIdx().x] = 0
    sync_threads()
    for i in global_x():gridDim().x*blockDim().x:n
        CUDA.@atomic counts[min(255, unsafe_trunc(Int32, x[i] * 256f0))+1] += Int32(1)
    end
    sync_threads()
    CUDA.@atomic bins[threadIdx().x] += counts[threadIdx().x]
end

function warp_sum(s)
    for d in (16, 8, 4, 2, 1)
        s += shfl_down_sync(FULL_MASK, s, d)
    end
    return s
end

@both_ways function shuffle_sum!(total, x, n)
    warps = CuStaticSharedArray(Float32, 32)
    s = 0f0
    for i in global_x():gridDim().x*blockDim().x:n
        s += x[i]
    end
    s = warp_sum(s)
    t = threadIdx().x - 1
    t % 32 == 0 && (warps[t÷32+1] = s)
    sync_threads()
    s = warp_sum(t < blockDim().x ÷ 32 ? warps[t+1] : 0f0)
    t == 0 && CUDA.@atomic total[1] += s
end

@both_ways function diffusion!(out, a, n)
    i, j, k = global_x(), global_y(), global_z()
    if 1 < i < n && 1 < j < n && 1 < k < n
        around = a[i-1, j, k] + a[i+1, j, k] + a[i, j-1, k] + a[i, j+1, k] + a[i, j, k-1] + a[i, j, k+1]
        out[i, j, k] = a[i, j, k] + 0.1 * (around - 6 * a[i, j, k])
    end
end

# The program's arguments, if any, name the kernels to run.
function measure_kernel(name::String, kernel, threads, blocks, out::CuArray, args...)
    isempty(ARGS) || name in ARGS || return
    for (label, checks) in ((name, Val(false)), ("$name, checked", Val(true)))
        fill!(out, 0)
        measure(label) do
            @cuda threads=threads blocks=blocks kernel(checks, out, args...)
            out
        end
    end
end

function main()
    n = ON_GPU ? 16384 : 4096
    measure_kernel("haversine", haversine!, (32, 8), (n ÷ 32, n ÷ 8), CUDA.zeros(n, n), noisy(Float32, 1, n), noisy(Float32, 2, n), n)
    measure_kernel("stencil", stencil!, (32, 8), (n ÷ 32, n ÷ 8), CUDA.zeros(n, n), noisy(Float32, 1, n, n), n)
    x, blocks = noisy(Float32, 1, n^2), ON_GPU ? 4096 : 256
    measure_kernel("histogram", histogram!, 256, blocks, CUDA.zeros(Int32, 256), x, n^2)
    measure_kernel("shuffle sum", shuffle_sum!, 256, blocks, CUDA.zeros(1), x, n^2)
    n = ON_GPU ? 4096 : 1024
    measure_kernel("matmul", matmul!, (32, 32), (n ÷ 32, n ÷ 32), CUDA.zeros(n, n), noisy(Float32, 1, n, n), noisy(Float32, 2, n, n), n)
    n = ON_GPU ? 65536 : 8192
    measure_kernel("n-body", nbody!, 256, n ÷ 256, CUDA.zeros(3, n), reinterpret(Body, noisy(Float32, 1, 4n)), n)
    n = ON_GPU ? 512 : 256
    measure_kernel("diffusion", diffusion!, (32, 4, 2), (n ÷ 32, n ÷ 4, n ÷ 2), CUDA.zeros(Float64, n, n, n), noisy(Float64, 1, n, n, n), n)
end

main()

# What a thread throws reaches the host once, with its values and place, and other threads finish.
using CUDA

struct TooHot <: Exception
    degrees::Float32
end

@noinline checked(x) = x > 100 ? throw(TooHot(x)) : x

function gather!(out, x, from)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    out[i] = checked(x[from[i], 1])
    return
end

function attempt(x, from)
    out = CUDA.zeros(4)
    @cuda threads=2 blocks=2 gather!(out, CuArray(reshape(x, :, 1)), CuArray(from))
    try
        synchronize()
    catch e
        println(e.kernel, " ", e.thread, " ", e.block, " ", sprint(showerror, e.cause))
    end
    println(Array(out))
end

attempt(Float32[1, 2, 3], [3, 2, 1, 1])
attempt(Float32[1, 2, 3], [3, 2, 4, 1])
attempt(Float32[1, 250, 3], [3, 2, 1, 1])

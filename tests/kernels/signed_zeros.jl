# min and max put -0.0 below 0.0, also where the compiler works them out.
using CUDA

extremes(x, y) = (min(x, y), min(y, x), max(x, y), max(y, x))
function kernel(out, x, y)
    out[1] = extremes(-0f0, 0f0)
    out[2] = extremes(x, y)
    out[3] = (Core.math(:fmin, -0f0, 0f0), Core.math(:fmin, 0f0, -0f0), Core.math(:fmax, -0f0, 0f0), Core.math(:fmax, 0f0, -0f0))
    return
end

out = CuArray{NTuple{4,Float32}}(undef, 3)
@cuda kernel(out, -0f0, 0f0)
foreach(println, Array(out))

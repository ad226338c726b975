# A kernel with more checks than are written out in full still reports the one that fails.
using CUDA

@eval function copy_shifted(a, b)
    i = threadIdx().x
    $([:(a[i, $k] = b[i + $k]) for k in 1:70]...)
    return
end

a = CUDA.zeros(Int, 2, 70)
@cuda threads=2 copy_shifted(a, CuArray(1:72))
println(sum(Array(a)))
try
    @cuda threads=2 copy_shifted(a, CuArray(1:71))
    synchronize()
catch e
    println(typeof(e.cause), ' ', e.cause.i)
end

using CUDA

function double!(x)
    i = threadIdx().x
    x[i] *= 2
end

x = CuArray(Float32[1, 2, 3, 4])
@cuda threads=4 double!(x)
println(Array(x)[4])
flush(stdout)

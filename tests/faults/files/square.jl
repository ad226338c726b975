using CUDA

square!(a) = a[threadIdx().x] ^= 2
a = CuArray([1, 2, 3])
@cuda threads=3 square!(a)
println(Array(a))

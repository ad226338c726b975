# Small terms are not lost against a large total: one Float32 accumulator would stop at 2^24.
using CUDA

x = CUDA.ones(2^24 + 2^22)
println(Int(sum(x)), " ", Int.(Array(cumsum(x)[end:end])))

# expect: needs a result of one concrete type
# expect: Union{Float32, Int64}
using CUDA

map(x -> x > 0 ? x : 0, CUDA.ones(2))  # <- here

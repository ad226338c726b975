# flags: --check
using CUDA

host = Int32[(i * i) % 1009 for i in 1:20_000]
x = CuArray(host)
println(sum(x) == sum(host), " ", Array(cumsum(x)) == cumsum(host), " ", Array(sort(x)) == sort(host))
println(Array(permutedims(reshape(x, 100, :))) == permutedims(reshape(host, 100, :)))

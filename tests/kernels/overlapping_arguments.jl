# A kernel may assume that its arrays are separate only in launches where they are.
using CUDA

function accumulate_into!(total, x, turns)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    for _ in 1:turns
        total[i] += x[i]
    end
end

n = 2^15
run!(total, x) = (@cuda threads=256 blocks=n ÷ 256 accumulate_into!(total, x, 5); extrema(Array(total)))
both = CUDA.ones(Int32, 2n)
println(run!(CUDA.ones(Int32, n), CUDA.ones(Int32, n)))
println(run!(view(both, 1:n), view(both, 1:n)))
println(run!(view(both, n+1:2n), view(both, 1:n)))

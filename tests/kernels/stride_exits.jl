# flags: --native=forced
# Threads leave a grid-stride loop at different turns, so a count that is the same inside it differs afterwards.
using CUDA

function count_turns(out, n, is_wanted)
    turns = 0
    if is_wanted[1]
        k = Int(threadIdx().x)
        while k <= n
            turns += 1
            k += blockDim().x
        end
    end
    out[threadIdx().x] = turns
    return
end

out = CUDA.zeros(Int, 4)
@cuda threads=4 count_turns(out, 10, CuArray([true]))
println(Array(out))

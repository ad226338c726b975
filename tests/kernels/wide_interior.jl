# Away from the edges each thread keeps 2 KB through a loop, which a row of many blocks has no room for on the stack.
using CUDA

const Row = NTuple{128,Float64}

function blend!(out, rows, k)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    i <= size(out, 1) || return
    if i != 1 && i != size(out, 1)
        before, after = rows[i-1], rows[i+1]
        for t in axes(out, 2)
            out[i, t] = before[k+t] + after[k-t]
        end
    end
end

n = 20_000
out, rows = CUDA.zeros(n, 2), CuArray(reinterpret(Row, ones(128n)))
@cuda threads=256 blocks=cld(n, 256) blend!(out, rows, 64)
println(sum(Array(out)))

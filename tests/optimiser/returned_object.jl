# expect: a kernel can't allocate memory for a MVector{2, Int64}
# A recursive function's own objects go with its frame, whichever of its paths returns them.

using CUDA, StaticArrays

function counted_up(n)
    n == 0 && return MVector(1, 2) # <- here
    v = counted_up(n - 1)
    v[1] += n
    return v
end

kernel!(out, n) = out[1] = counted_up(n)[1]
@cuda kernel!(CUDA.zeros(Int, 1), 3)

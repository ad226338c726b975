# An error that nothing waits for still fails the program, and leads from the throw to the kernel.
# expect: BoundsError
# expect: 8-element
# expect: [9]
# expect: thread (8, 1, 1) of block (1, 1, 1)
# expect: called from slopes!
using CUDA

difference(x, i) = x[i+1] - x[i]  # <- here

function slopes!(out, x)
    out[threadIdx().x] = difference(x, threadIdx().x)  # <- here
end

@cuda threads=8 slopes!(CUDA.zeros(8), CUDA.ones(8))

# The store is inside a function that is not inlined, and nothing waits for the kernel.
# flags: --check
# expect: a data race in global memory, in the kernel `shift!`
# expect: Thread (1, 1, 1) of block (1, 2, 1) writes element 2
# expect: Thread (1, 1, 1) of block (1, 1, 1) reads it
using CUDA

@noinline put!(a, i, x) = a[i] = x # <- here

function shift!(a)
    i = blockIdx().y
    x = a[i+1] # <- here
    put!(a, i, x) # <- here
end

@cuda blocks=(1, 3) shift!(CUDA.ones(4))

# flags: --check
# expect: Thread (1, 1, 1) of block (1, 1, 1) waits at `shfl_down_sync` with the mask 0xffffffff
# expect: Thread (17, 1, 1) of block (1, 1, 1) has gone past it
using CUDA

function fold!(x)
    t = threadIdx().x
    v = x[t]
    if t <= 16
        v += shfl_down_sync(FULL_MASK, v, 16) # <- here
    end
    x[t] = v # <- here
end

@cuda threads=32 fold!(CUDA.ones(32))

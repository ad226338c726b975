# The device's side of emulation.jl.

struct OnDevice end

thread_index(::OnDevice) = threadIdx()
block_index(::OnDevice) = blockIdx()
block_size(::OnDevice) = blockDim()
grid_size(::OnDevice) = gridDim()
barrier(::OnDevice) = sync_threads()
tally!(::OnDevice, counts, i, x) = CUDA.@atomic counts[i] += x
shuffle_xor(::OnDevice, x, mask) = shfl_xor_sync(0xffffffff, x, mask)
shuffle_down(::OnDevice, x, by) = shfl_down_sync(0xffffffff, x, by)

# A thread that returns early leaves its element as it starts here.
function shared_tile(::OnDevice)
    tile = CuStaticSharedArray(Int, MAX_THREADS)
    t, size = threadIdx(), blockDim()
    tile[t.x + size.x * (t.y - 1 + size.y * (t.z - 1))] = 0
    return tile
end

# Which thread throws first is open, and so is what the arrays hold afterwards.
function check_device(kernel, blocks, threads, args, expected, thrown)
    copies = map(x -> x isa Array ? CuArray(x) : x, args)
    try
        @cuda blocks=blocks threads=threads kernel(OnDevice(), copies...)
        synchronize()
    catch e
        e isa CUDA.KernelException || rethrow()
        nameof(typeof(e.cause)) in thrown || println("MISMATCH: threw ", typeof(e.cause), ", not one of ", thrown)
        return
    end
    isempty(thrown) || return println("MISMATCH: did not throw ", thrown)
    for (k, (copy, wanted)) in enumerate(zip(copies, expected))
        copy isa CuArray || continue
        got = Array(copy)
        i = findfirst(i -> !isequal(got[i], wanted[i]), 1:length(got))
        i === nothing || println("MISMATCH: element $i of array $k is $(got[i]), not $(wanted[i])")
    end
end

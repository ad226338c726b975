# The device's side of emulation.jl.

struct OnDevice end

thread_index(::OnDevice) = threadIdx()
block_index(::OnDevice) = blockIdx()
block_size(::OnDevice) = blockDim()
grid_size(::OnDevice) = gridDim()
barrier(::OnDevice) = sync_threads()
barrier_count(::OnDevice, x) = sync_threads_count(x)
tally!(::OnDevice, counts, i, x) = CUDA.@atomic counts[i] += x
raise!(::OnDevice, counts, i, x) = CUDA.@atomic counts[i] = max(counts[i], x)
shuffle_xor(::OnDevice, x, mask) = shfl_xor_sync(0xffffffff, x, mask)
shuffle_down(::OnDevice, x, by) = shfl_down_sync(0xffffffff, x, by)
shuffle_up(::OnDevice, x, by) = shfl_up_sync(0xffffffff, x, by)
shuffle_from(::OnDevice, x, source) = shfl_sync(0xffffffff, x, source)
ballot(::OnDevice, x) = vote_ballot_sync(0xffffffff, x)
shared_tile(::OnDevice) = cleared(CuStaticSharedArray(Int, MAX_THREADS))
dynamic_tile(::OnDevice) = cleared(CuDynamicSharedArray(Int, MAX_THREADS))

# A thread that returns early leaves its element as it starts here.
function cleared(tile)
    t, size = threadIdx(), blockDim()
    tile[t.x + size.x * (t.y - 1 + size.y * (t.z - 1))] = 0
    return tile
end

# An array that is passed twice is one array on the device too.
function device_copies(args)
    copies = IdDict()
    return map(x -> x isa Array ? get!(() -> CuArray(x), copies, x) : x, args)
end

# Which thread throws first is open, and so is what the arrays hold afterwards.
function check_device(kernel, blocks, threads, wrap, args, expected, thrown)
    copies = device_copies(args)
    try
        @cuda blocks=blocks threads=threads shmem=8prod(threads) kernel(OnDevice(), map(wrap, copies)...)
        synchronize()
    catch e
        e isa CUDA.KernelException || rethrow()
        got, wanted = essence(e.cause), get(thrown, (e.thread, e.block), nothing)
        got == wanted || println("MISMATCH: thread $(e.thread) of block $(e.block) threw $got, not $wanted")
        return
    end
    isempty(thrown) || return println("MISMATCH: did not throw ", first(thrown))
    for (k, (copy, wanted)) in enumerate(zip(copies, expected))
        copy isa CuArray || continue
        got = Array(copy)
        i = findfirst(i -> !isequal(got[i], wanted[i]), 1:length(got))
        i === nothing || println("MISMATCH: element $i of array $k is $(got[i]), not $(wanted[i])")
    end
end

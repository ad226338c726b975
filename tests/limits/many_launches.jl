# flags: --native=off
# backend: cpu
# Launches, with the temporaries, streams and errors that come with them, leave the C heap as they found it.
using CUDA

struct HeapCounts  # glibc's mallinfo2
    counts::NTuple{10,Csize_t}
end
heap_bytes() = (heap = ccall(:mallinfo2, HeapCounts, ()); Int(heap.counts[5] + heap.counts[8]))

add!(a, x) = a[threadIdx().x] += x

function launch_many(a, count)
    for i in 1:count
        @cuda threads=1+i%8 add!(a, i)
        i % 20 == 0 || continue
        @cuda stream=CuStream() add!(similar(a), i)
        try CUDA.@sync @cuda threads=9 add!(a, 0) catch end
    end
end

a = CUDA.zeros(Int, 8)
foreach(_ -> (launch_many(a, 10_000); heap_bytes()), 1:2)
before = heap_bytes()
launch_many(a, 100_000)
after = heap_bytes()
println(after - before < 10_000)

# An array's uses stay in order as it moves between streams and tasks.
using CUDA

function slowly_double!(a)
    x = a[threadIdx().x]
    for _ in 1:100
        nanosleep(1000)
    end
    a[threadIdx().x] = 2x
    return
end

a = CuArray([1, 2, 3])
streams = [CuStream(; flags=CUDA.STREAM_NON_BLOCKING) for _ in 1:3]
for s in streams
    @cuda threads=3 stream=s slowly_double!(a)
end
home = stream()
println(fetch(@async (@cuda threads=3 slowly_double!(a); stream() != home)), " ", Array(a))

start, stop = CuEvent(), CuEvent()
println(try elapsed(start, stop) catch e e.message end)
record(start)
record(stop)
synchronize(stop)
println(elapsed(start, stop) >= 0, " ", CUDA.isdone(stop), " ", stream!(stream, streams[1]) == streams[1], " ", stream() == home)

println(device() == CuDevice(0), " ", attribute(device(), CUDA.DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK), " ", warpsize(device()))
println(try device!(99) catch e e.code end)

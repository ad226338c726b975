# Static and dynamic shared arrays, beyond 48 KB too, with threads that return before a barrier.
using CUDA

function rotate!(out, live)
    t = threadIdx().x
    t > live && return
    first, second = CuStaticSharedArray(Int, 64), CuStaticSharedArray(Int, (8, 8))
    low, high = CuDynamicSharedArray(Int16, 64), CuDynamicSharedArray(Float64, 64, 128)
    first[t], second[t], low[t], high[t] = t, 100t, -t, t / 2
    odd = sync_threads_count(isodd(t))
    n = mod1(t + 1, live)
    out[t] = (first[n], second[n], low[n], high[n], odd, sync_threads_and(t < live), sync_threads_or(t == live))
    return
end

out = CuArray{Tuple{Int,Int,Int16,Float64,Int32,Bool,Bool}}(undef, 40)
@cuda threads=64 shmem=640 rotate!(out, 40)
println(Array(out)[[1, 40]])

function last_word!(out, n)
    words = CuDynamicSharedArray(Int32, n)
    @inbounds words[n] = 7
    out[1] = words[n]
    return
end

word = CUDA.zeros(Int32, 1)
@cuda shmem=64000 last_word!(word, 16000)
println(Array(word))

@cuda shmem=400 last_word!(word, 101)
try
    synchronize()
catch e
    println(sprint(showerror, e.cause))
end

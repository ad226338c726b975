# Memory returns to the pool when its last array dies, and misuse is an ordinary error.
using CUDA

failure(f) = try f(); "no error" catch e nameof(typeof(e)) end

function churn()
    before, most = CUDA.used_memory(), 0
    x = CUDA.zeros(UInt8, 1000)
    for _ in 1:50
        x = copy(x)
        most = max(most, CUDA.used_memory() - before)
    end
    return most
end
println(churn() <= 2000, " ", CUDA.@allocated(CUDA.zeros(Int16, 50)))

a = CuArray(collect(Int32, 1:12))
middle = view(reshape(a, 3, 4), :, 2:3)
copyto!(a, 2, a, 1, 11)
CUDA.unsafe_free!(a)
println(middle isa CuMatrix{Int32}, " ", Array(middle), " ", Array(reinterpret(UInt8, view(middle, 1:1, 1))))
println(failure(() -> Array(a)), " ", failure(() -> middle[1]), " ", failure(() -> CUDA.@allowscalar middle[7]))
println(failure(() -> CUDA.zeros(-1)), " ", failure(() -> CUDA.zeros(2^40, 2^40)), " ", failure(() -> CUDA.zeros(2^50)))
println(failure(() -> CuArray(["text"])), " ", failure(() -> cudaconvert(middle)[1]), " ", failure(threadIdx))

v = CUDA.fill(1.5, 2)
append!(v, [2, 3])
println(Array(push!(v, 4)), " ", Array(resize!(v, 1)), " ", Array(CUDA.zeros(0, 3)) == zeros(0, 3))

increment!(a) = (a[threadIdx().x] += 1; nothing)
for shared in (cu([1, 2]; unified=true), cu([1, 2]; host=true), unsafe_wrap(CuArray, [1, 2]))
    shared[2] = 20
    is_unified(shared) && (CUDA.advise(shared, CUDA.MEM_ADVISE_SET_PREFERRED_LOCATION); CUDA.prefetch(shared))
    @cuda threads=2 increment!(shared)
    println(shared[1], " ", shared[2], " ", is_unified(shared), " ", is_host(shared))
end

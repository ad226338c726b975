# A graph replays its work, keeps the arrays that it uses, and refuses what it cannot record.
using CUDA

add!(a, b, k) = (a[threadIdx().x] += k * b[threadIdx().x]; nothing)

function recorded(a, k)
    b = CuArray([1, 2, 3])
    return capture() do
        doubled = copy(b)
        @cuda threads=3 add!(doubled, b, 1)
        @cuda threads=3 add!(a, doubled, k)
    end
end

a = CUDA.zeros(Int, 3)
exec = instantiate(recorded(a, 1))
litter = [CUDA.fill(-1, 3) for _ in 1:4]
println(Array(a))
launch(exec)
launch(exec)
println(Array(a))
println(update(exec, recorded(a, 10)), " ", update(exec, capture(() -> fill!(a, 0)); throw_error=false))
launch(exec)
println(Array(a))

println(capture(synchronize; throw_error=false), " ", capture(() -> Array(a); throw_error=false), " ", is_capturing())
for k in 1:3
    @captured @cuda threads=3 add!(a, litter[k], k)
end
println(Array(a))

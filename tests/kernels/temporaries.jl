# Slices and dotted results in a kernel are real copies, and a loop reuses their memory.
using CUDA

@noinline halved(x) = x ./ 2

function relax!(a, steps)
    i = threadIdx().x
    start = a[i, :]
    x = copy(start)
    for _ in 1:steps
        x = halved(x .+ start .+ 2)
    end
    a[i, :] .= x .- start
    return
end

a = CuArray(Float64[i + j for i in 1:5, j in 1:20])
@cuda threads=5 relax!(a, 2000)
println(all(≈(2), Array(a)))

function reverse_rows!(a)
    i = threadIdx().x
    @views a[i, :] .= a[i, end:-1:1]
    return
end

b = CuArray(reshape(collect(1:6), 2, 3))
@cuda threads=2 reverse_rows!(b)
println(Array(b))

function count_up!(out, n)
    ones_so_far = zeros(Int, n)
    for k in 2:n
        ones_so_far[k] = ones_so_far[k-1] + 1
    end
    out[1] = ones_so_far[n]
    return
end

out = CUDA.zeros(Int, 1)
@cuda count_up!(out, 1000)
try
    synchronize()
catch e
    println(typeof(e.cause), " ", occursin("scratch=16384", sprint(showerror, e)))
end
@cuda scratch=16384 count_up!(out, 1000)
println(Array(out))

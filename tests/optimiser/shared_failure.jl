# flags: --native=forced
# Two paths end in the same throw, one before a loop and one within it. In lockstep they are in different segments.
using CUDA

function kernel(a, n, turns)
    i = threadIdx().x
    if @inbounds a[i] <= n
        for turn in 1:turns
            @inbounds a[i] += turn
            turn == n && return
        end
    end
    error("reached")
end

for n in (40, 50)
    a = CUDA.zeros(Int, 64)
    try
        CUDA.@sync @cuda threads=32 kernel(a, n, 3)
        println("no error")
    catch e
        println(occursin("reached", sprint(showerror, e)))
    end
end

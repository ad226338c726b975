# A small operation means what a large one does, wherever it runs.
using CUDA

for n in (3, 6000)
    x = CuArray(repeat(Float32[4, -1, 9], n ÷ 3))
    x .= sqrt.(x)
    println(x[1:3], " ", sum(sqrt, -x))

    CUDA.seed!(7)
    first_draw = copy(x .= rand.(Float32))
    CUDA.seed!(7)
    println(first_draw == (x .= rand.(Float32)))

    try
        Int.(CUDA.fill(0.5, n))
        synchronize()
    catch e
        println(nameof(typeof(e)))
    end
end

# Array operations on Float32, as a user would write them.
using LinearAlgebra

include("../common/measure.jl")

const SIDE = ON_GPU ? 16384 : 4096

@views function smooth!(C, A)
    @. C[2:end-1, 2:end-1] =
        0.2f0 * (A[2:end-1, 2:end-1] + A[1:end-2, 2:end-1] + A[3:end, 2:end-1] + A[2:end-1, 1:end-2] + A[2:end-1, 3:end])
end

function main()
    n = SIDE^2
    x, y, z, b = noisy(Float32, 0, n), noisy(Float32, 12345, n), new_array(Float32, n), noisy(Float32, 777, SIDE)
    A, C, keys = reshape(x, SIDE, SIDE), reshape(z, SIDE, SIDE), x[1:n÷4]
    measure(() -> z .= x, "copy")
    measure(() -> z .= x .+ 3f0 .* y, "triad")
    measure(() -> (@. z = 2f0 * sin(x) + 3f0 * exp(-x * x)), "fused chain")
    measure(() -> C .= b', "A .= b'")
    measure(() -> C .= A .+ b', "A .+ b'")
    measure(() -> sum(x), "sum")
    measure(() -> sum(A; dims=1), "sum, dims=1")
    measure(() -> sum(A; dims=2), "sum, dims=2")
    measure(() -> dot(x, y), "dot")
    measure(() -> cumsum!(z, x), "cumsum")
    measure(() -> sort(keys), "sort")
    measure(() -> permutedims!(C, A, (2, 1)), "transpose")
    measure(() -> smooth!(C, A), "stencil with @views")
end

main()

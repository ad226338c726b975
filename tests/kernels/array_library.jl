# Base's and LinearAlgebra's array functions give a kernel's thread what they give the host.
using CUDA, LinearAlgebra

function measures(A, v)
    return (
        maximum(abs, view(A, :, 1)) + findmax(A[1, :])[2] + count(>(0), v) + sum(v[v .> 0]),
        dot(v, A[:, 1]) + norm(A[1, :] .- v, 1) + sum(A * v) + sum(cross(v, [1f0, 0f0, 2f0])),
        cumsum(v)[2] + diff(v)[1] + reverse(v)[1] + sum(A; dims=1)[2] + sum([v; v]),
        sum(first, eachrow(A)) + reshape(view(A, 1:2, :), 3, 2)[2, 2] + A'[1, 2],
    )
end

measure!(out, A, v) = (out .= measures(A, v); nothing)

A, v = Float32[1 2 3; 4 5 6; 7 8 10], Float32[1, -2, 3]
out = CUDA.zeros(4)
@cuda measure!(out, CuArray(A), CuArray(v))
println(Array(out) .≈ measures(A, v))

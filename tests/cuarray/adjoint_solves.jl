# Adjoint solves and overlapping indices on the device agree with the host.
using CUDA, LinearAlgebra, StaticArrays

A = [sin(i * j + i) + 3(i == j) for i in 1:5, j in 1:5]
b = collect(1.0:5)
agrees(f) = Array(f(CuArray(A), CuArray(b))) ≈ f(copy(A), copy(b))

println(agrees((A, b) -> lu(A)' \ b))

p = CuArray([2, 3, 1])
p[p] = CuArray([10^9, 20, 30])
println(Array(p))

function scatter!(a)
    places, m = MVector(2, 1), MMatrix{2,2}(1, 2, 3, 4)
    view(a, places) .= sum(view(m, :, 2))
    view(places, places) .= SA[5, 6]
    a[3] = places[1]
end
a = CUDA.zeros(Int, 3)
@cuda scatter!(a)
println(Array(a))

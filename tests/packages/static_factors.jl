# Static matrices factorised in a kernel, held to what ordinary arrays give.
using CUDA, LinearAlgebra, StaticArrays

function solve_every_way!(out, A, b)
    P = A * A' + I
    values, vectors = eigen(Symmetric(P))
    m = MVector(b)
    @views m[2:3] .= m[1:2]
    out[1] = hcat(lu(A) \ b, qr(A) \ b, cholesky(P) \ b, vectors * (Diagonal(values) \ (vectors' * b)), exp(A) * b,
                  UpperTriangular(A) \ b, SVector(m...))
    return nothing
end

A, b = SA[0.5 2 0; 3 1 1; 1 -1 2], SA[1.0, 2, 3]
out = CuVector{SMatrix{3,7,Float64,21}}(undef, 1)
@cuda solve_every_way!(out, A, b)
M, v = Matrix(A), Vector(b)
@assert Array(out)[1] ≈ [M \ v M \ v (M * M' + I) \ v (M * M' + I) \ v exp(M) * v triu(M) \ v [1, 1, 2]]

@assert A \ v ≈ M \ v && logdet(A * A') ≈ logdet(M * M') && !issuccess(cholesky(-A * A'; check=false))
@assert sortperm(SA[2, 1, 2, 0]; rev=true) === SA[1, 3, 2, 4] && @SArray([1 2;;; 3 4]) == [1 2;;; 3 4]
@assert rand(SVector{2,Float32}, 3) isa Vector{SVector{2,Float32}}
sized = SizedMatrix{3,3}(M)
sized .*= 2
println(M[2], " ", SDiagonal(1, 0, 2) * (sized * b))

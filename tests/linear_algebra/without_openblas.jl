# Products and solves work where OpenBLAS is absent, and what needs it says so.
using LinearAlgebra
LinearAlgebra.openblas_found[] = false

A = [1 / (i + 2j) + (i == j) + im * (i > j) for i in 1:9, j in 1:9]
b = collect(1.0:9.0)
println(A * (A \ b) ≈ b, " ", A * inv(A) ≈ I, " ", cholesky(Hermitian(A'A)) \ (A'b) ≈ A \ b)
println(A[:, 1:4]' * (A[:, 1:4] * (A[:, 1:4] \ b)) ≈ A[:, 1:4]' * b, " ", AbstractArray(qr(A)) ≈ A)
println(try svd(A) catch e occursin("libopenblas", e.msg) end)

# Products, norms and the matrix types, small enough for the generic code and large enough for BLAS.
using LinearAlgebra
include("files/cases.jl")
const A = [2 1 0; -1 3 1; 4 1 5]
const x = [1, -2, 3]
whole(T, m, n) = T[(3i + j * j) % 7 - 3 + (T <: Complex ? (i - j) % 3 * im : 0) for i in 1:m, j in 1:n]
exact(X) = Complex{Int}.(X)
agrees(X, Y) = X * Y == exact(X) * exact(Y)
@cases begin
    [agrees(f(whole(T, 9, 9)), g(whole(T, 9, 9))) for T in (Float32, Float64, ComplexF64), f in (identity, adjoint), g in (identity, transpose)]
    agrees(view(whole(Float64, 12, 12), 2:10, 3:11), whole(Float64, 9, 1)[:]), agrees(view(whole(Float64, 18, 9), 1:2:18, :), whole(Float32, 9, 7))
    (B = whole(ComplexF64, 9, 6) / 7; ishermitian(B' * B))
    mul!(fill(NaN, 9, 9), whole(Float64, 9, 9), whole(Float64, 9, 9), 2, 0)[1:3]
    zeros(2, 0) * zeros(0, 2)
    x' * A
    x' * A * x, transpose([im, 1]) * [im, 1], dot(x, A, x), dot((1, 2), (3, 4))
    x * x'
    [1//2 1; 0 2]^-2
    [true false] * [true, true]
    A * [1, 2]
    muladd(A, x, 1)
    norm([3e200, 4e200]) / 1e200, norm([3e-200, 4e-200]) * 1e200, norm(Float32[3f30, 4f30]) / 1f30, norm(Int[]), norm([NaN, 1])
    norm(x, 0), norm(x, 3), norm(x, -Inf), norm([[3], [4]]), norm((3, 4im))
    opnorm(A), opnorm(A, 1), opnorm(A, Inf), opnorm(x', 1)
    normalize([3, 4]), normalize!([1.0, 3.0], 1)
    diag(A, -1), diagm(1 => [1, 2], 0 => [3]), tr(A), tril(A, -1)
    kron([1 2], [1, 10])
    Diagonal(x) * Diagonal(x) + I
    A * Diagonal(x)
    Diagonal(x) \ A
    inv(Diagonal([1, 0]))
    (Diagonal([1, 2])[1, 2] = 3)
    2 * UnitUpperTriangular(A)
    UpperTriangular(A)' \ x
    inv(LowerTriangular(A))
    UpperTriangular(A) * UpperTriangular(A)
    Symmetric(A, :L) * x
    Symmetric(A) + 2I
    Hermitian([1 2im; 3 4])
    Tridiagonal(A) * x
    Tridiagonal([5, 7], [0, 1, 2], [1, 3]) \ x
    SymTridiagonal([2, 2, 2], [-1, -1]) - I
    Bidiagonal(A, :L)'
    Diagonal(x) .* 2, Diagonal(x) .+ 1, abs.(UpperTriangular(A)), Tridiagonal(A) + Diagonal(x), Bidiagonal(A, :U) .- Diagonal(x)
    Diagonal(x) .* A, UnitLowerTriangular(A) - Diagonal(x), UpperTriangular(A) + LowerTriangular(A)
    I - A
    [A I; I A][1:6, 4]
    [x I]
    Matrix(2I, 2, 3), I(2), A == I, one(A) ≈ I
    BLAS.gemm('T', 'N', 2.0, float(A), float(A))
    BLAS.syrk('U', 'N', 1.0, float(A)) |> triu
    BLAS.trsv('L', 'T', 'U', float(A), float(x))
    BLAS.dot(2, float(x), 2, float(x), 1), BLAS.asum([1.0 + im, -2]), BLAS.iamax(float(x))
end

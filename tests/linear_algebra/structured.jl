# Banded, triangular and symmetric matrices, adjoints of factorisations, and results that must be exactly symmetric.
using LinearAlgebra, Statistics

dense(n) = [sin(i * j + i) + 3(i == j) for i in 1:n, j in 1:n]
banded() = (e = [10.0, 20]; Tridiagonal(e, [1.0, 2, 3], e))
symmetric() = SymTridiagonal([4.0, 5, 6], [1.0, 2])
const A, C, D, b = dense(3), dense(3) + im * dense(3)'^2, Diagonal([1.0, 2, 4]), [1.0, 2, 3]

# The bands of Tridiagonal(e, d, e) are separate.
println((T = banded(); T[1, 2] = 9; T), " ", rmul!(banded(), 2), " ", (T = banded(); T .*= 2))
println(lu!(banded()) \ b ≈ Matrix(banded()) \ b, " ", LAPACK.gtsv!([1.0, 2], 2b, [3.0, 1], copy(b)) ≈ [2 3 0; 1 4 1; 0 2 6] \ b)
println(D * banded(), " ", symmetric() * D, " ", D \ banded(), " ", Bidiagonal(b, [4.0, 5], :L) * D)
println(rmul!(symmetric(), 2), " ", (S = symmetric(); S .*= -1), " ", tril(symmetric()), " ", symmetric()^0 == I)
println(triu(UnitUpperTriangular([5 6; 7 8]), 1), " ", eltype(Tridiagonal{Float32}(banded())), " ", Symmetric(A)^0 == I)

# The eigenvalues of a triangular matrix pair with its eigenvectors.
for M in (UpperTriangular([3.0 1; 0 1]), LowerTriangular([3.0 0; 1 1]), Bidiagonal([3.0, 1], [1.0], :U))
    println(eigen(M).values, " ", M * eigvecs(M) ≈ eigvecs(M) * Diagonal(eigvals(M)))
end
let S = SymTridiagonal(fill(2, 50), fill(-1, 49)), exact = [2 - 2cospi(k / 51) for k in 1:50], F = eigen(S, 2:4)
    println(eigvals(S) ≈ exact, " ", F.values ≈ exact[2:4], " ", S * F.vectors ≈ F.vectors * Diagonal(F.values))
    println(eigvals(S, 0, 0.05) ≈ exact[1:3], " ", eigen(Symmetric(Matrix(S)), 0.01, 0.05).values ≈ exact[2:3])
end

for (F, M) in ((lu(C), C), (cholesky(C'C), C'C), (qr(C), C), (svd(C), C), (lu(banded()), banded()))
    print(F' \ b ≈ Matrix(M)' \ b, " ")
end
println(LAPACK.getrs!('T', LAPACK.getrf!(copy(C))[1:2]..., complex(b)) ≈ transpose(C) \ b, " ", copy(lu(A)) == lu(A))

let X = dense(71), V = view(X, 1:2:71, :)
    println(map(issymmetric, (cov(X), cor(X), inv(cholesky(X'X)), exp(A + A'), V'V)))
end

# A zero factor ignores what it multiplies, and a triangular factor may share memory with the result.
println(mul!(ones(3), fill(NaN, 3, 3), b, 0, 2), " ", axpby!(2, b, 0, fill(NaN, 3)))
println((M = copy(A); mul!(M, UpperTriangular(M), A)) ≈ triu(A) * A, " ", (M = copy(A); mul!(M, M, LowerTriangular(A))) ≈ A * tril(A))

println(det([2^40 0; 0 2^40]), " ", eltype([1 2; 3 4] \ Float32[1, 2]), " ", logdet(Hermitian(C'C)) isa Real)
println(nullspace(zeros(0, 2)), " ", reflect!([1.0], [2.0], 0.5, 0.25), " ", mul!(zeros(3, 3), qr(A).Q, qr(A).R) ≈ A)
println(try ldiv!(zeros(4), lu(A), b) catch e typeof(e) end)
println(var(zeros(0, 2); dims=1), " ", mean([[1], [typemax(Int)]]))
println(sort(Diagonal([2, 1]); dims=1), " ", Matrix(reverse(Bidiagonal([3, 4, 5], [6, 7], :U))))

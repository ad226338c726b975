# Factorisations and solves, through LAPACK and, for Rational and transposed matrices, through the generic code.
using LinearAlgebra
include("files/cases.jl")
const A = [2.0 1 0; -1 3 1; 4 1 5]
const S = A'A
const Z = A + im * A'
const tall = [1.0 1; 1 2; 1 3; 1 5]
const b = [1.0, -2, 3]
@cases begin
    A \ b, Z \ b, Float32.(A) \ Float32.(b)
    Rational{Int}.(A) \ [1, -2, 3]
    b' / A
    inv(A), det(A), logabsdet(-A), det([1 2; 0 3]), det(Rational{Int}.(A))
    (F = lu(A); (F.L, F.U, F.p, F.P))
    lu!(transpose(permutedims(A))).U
    lu(tall).L
    lu([0 1; 1 0], NoPivot())
    issuccess(lu([1 2; 2 4]; check=false))
    [1 2; 2 4] \ [1, 2]
    lu([NaN 1; 1 1])
    cholesky(S).U, cholesky(Symmetric(S, :L)).L
    cholesky(Z'Z) \ b, logdet(cholesky(S)), inv(cholesky(S))
    cholesky(A)
    isposdef(S), isposdef(-S)
    qr(tall).R, Matrix(qr(tall).Q), qr!(transpose(permutedims(tall))).R
    (F = qr(Z); (F.Q * F.R ≈ Z, F.Q' * Z ≈ F.R))
    qr(A, ColumnNorm()).p
    tall \ [1, 2, 2, 5], qr(tall) \ [1, 2, 2, 5]
    tall' \ [1, 2]
    [1 2; 2 4; 3 6] \ b
    svdvals(tall), svdvals(Z), rank([1 2; 2 4]), cond(A), cond(A, 1)
    (F = svd(tall; full=true); (size(F.U), F.U[:, 1:2] * Diagonal(F.S) * F.Vt ≈ tall))
    svd(A) \ b
    pinv(tall), abs.(nullspace([1 1; 1 1]))
    eigvals(S), eigvals(A), eigvals(Z), eigvals(Hermitian(Z))
    (F = eigen(A); A * F.vectors ≈ F.vectors * Diagonal(F.values))
    abs.(eigvecs(Symmetric(S)))
    eigmax(SymTridiagonal([2, 2, 2], [-1, -1]))
    exp(A), exp(zeros(1, 1))
    sqrt(S), log(A), real(A^0.5), cos(A)
    sqrt([4.0 1; 0 4]), log([1.0 1; 0 1]), sqrt([-1.0 1; 0 4])
    (F = schur(A); (F.Z * F.T * F.Z' ≈ A, sort(F.values; by=reim)))
    sylvester(A, S, A'), lyap(Z, S)
    eigvals(Symmetric(A), S), abs.(eigvals(A, S))
    ldlt(SymTridiagonal([3, 4, 5], [1, 2])) \ b, lu(Tridiagonal(A)) \ b, lu(Tridiagonal(A)).p
    lu(Tridiagonal([0, 0], [1, 0, 1], [0, 0]))
    [(G = givens(f, g, 1, 2)[1]; tidy((G.c, G.s))) for (f, g) in ((3.0, 4.0), (-4.0, 3.0), (-3.0, 4.0), (0.0, -1.0))]
    givens(Z, 1, 3, 1)[1] * Z, A * givens(b, 1, 2)[1]'
    lowrankupdate(cholesky(Z'Z), Z[:, 1]).U, lowrankdowndate(cholesky(S), b / 9).U
    LAPACK.gesv!(copy(A), copy(b))[1]
end

# Products and solves on the device agree with the host's, for each element type and for wrapped operands.
using CUDA, LinearAlgebra

sample(T, m, n) = T[(3i + j * j) % 7 - 3 + (T <: Complex ? (i - j) % 3 * im : 0) + 9 * (i == j) for i in 1:m, j in 1:n]
moved(x) = x isa Array ? CuArray(x) : x
same(a::Number, b::Number) = a ≈ b
same(a::AbstractArray, b::AbstractArray) = !Base.is_local(a) && Array(a) ≈ b
agrees(f, args...) = same(f(map(moved, args)...), f(args...))
outcome(f) = try f(); "no error" catch e nameof(typeof(e)) end

for T in (Float32, ComplexF64)
    A, B, x = sample(T, 6, 6), sample(T, 6, 4), sample(T, 6, 1)[:]
    println(T, " products: ", all([
        agrees(*, A, B), agrees(*, A, x), agrees((a, b) -> b' * a, A, B), agrees((a, v) -> transpose(a) * v, A, x),
        agrees((a, b) -> view(a, 2:5, 2:6) * view(b, 1:5, :), A, B), agrees(dot, x, x), agrees(v -> v' * v, x),
        agrees((a, b) -> mul!(copy(b), a, b, 2, -1), A, B)]))
    println(T, " solves: ", all([
        agrees(\, A, B), agrees(inv, A), agrees(\, B, x), agrees((a, v) -> UpperTriangular(a)' \ v, A, x),
        agrees((a, v) -> cholesky(Hermitian(a'a)) \ v, A, x), agrees(det, A)]))
    println(T, " spectra: ", all([
        agrees(svdvals, B), agrees(b -> AbstractArray(svd(b')), B), agrees(a -> eigvals(Hermitian(a, :L)), A),
        agrees(a -> AbstractArray(eigen(Hermitian(a))), A)]))
end

A = sample(Float32, 6, 6)
println("other types: ", agrees(*, Int.(A), Int.(A)), " ", agrees(*, Float16.(A), Float16.(A)), " ", agrees(*, A, Float64.(A)))
println("empty: ", Array(CUDA.zeros(2, 0) * CUDA.zeros(0, 2)), " ", size(CUDA.zeros(0, 2) * CUDA.zeros(2)))
batch = CuArray(reshape(A, 3, 4, 3))
products = Array(CUBLAS.gemm_strided_batched('T', 'N', batch, batch))
println("batched: ", all(k -> products[:, :, k] == Array(batch)[:, :, k]' * Array(batch)[:, :, k], 1:3))
println("triangular: ", Array(CUBLAS.trmm!('L', 'U', 'N', 'N', 2, CuArray(A), CuArray(A), CUDA.zeros(6, 6))) ≈ 2 * triu(A) * A)
println(outcome(() -> CuArray(A) * A), " ", outcome(() -> eigen(CuArray(A))), " ", outcome(() -> lu(CUDA.zeros(2, 2))))

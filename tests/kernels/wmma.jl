# Tensor-core products in each tile shape, layout and accumulator type. Small integers keep them exact.
using CUDA

function product!(D, A, B, C, ::Type{Tile}, ::Type{L}) where {Tile,L}
    a = WMMA.load_a(pointer(A), size(A, 1), L, Tile)
    b = WMMA.load_b(pointer(B), size(B, 1), WMMA.ColMajor, Tile)
    c = WMMA.load_c(pointer(C), size(C, 1), WMMA.ColMajor, Tile)
    WMMA.store_d(pointer(D), WMMA.mma(a, b, c .+ c, Tile), size(D, 1), L, Tile)
    return
end

tile(T, m, n, p) = T[(3i + j * j) % p - 2 for i in 1:m, j in 1:n]

for (M, N, T, L) in ((16, 16, Float16, WMMA.ColMajor), (32, 8, Float32, WMMA.RowMajor), (8, 32, Float32, WMMA.ColMajor))
    stored = L === WMMA.RowMajor ? permutedims : identity
    A, B, C = tile(Float16, M, 16, 5), tile(Float16, 16, N, 4), tile(T, M, N, 7)
    D = CuArray(stored(zeros(T, M, N)))
    @cuda threads=32 product!(D, CuArray(stored(A)), CuArray(B), CuArray(C), WMMA.Config{M,N,16,T}, L)
    println(stored(Array(D)) == Int.(A) * Int.(B) + 2C)
end

# Sizes past 2^31 in cuBLAS and cuFFT. It needs a GPU with 40 GiB, so it is run by hand.
using CUDA, CUDA.CUFFT, LinearAlgebra

function products(n::Int)
    A = CUDA.ones(Float32, n, 1)
    @assert Array((A * CuArray(Float32[3]))[n-1:n]) == [3, 3]
    @assert Array((A * CuArray(Float32[3 4]))[n-1:n, 2]) == [4, 4]
    @assert Array(ldiv!(UpperTriangular(CuArray(Float32[2;;])), reshape(A, 1, n))[n-1:n]) == [0.5, 0.5]
end

function transforms(count::Int)
    X = CUDA.ones(ComplexF32, 2, count)
    @assert Array(fft!(X, 1)[:, count]) == [2, 0]
end

products(2^31 + 8)
transforms(2^30 + 8)
println("right")

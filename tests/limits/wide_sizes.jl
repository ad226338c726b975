# Sizes past the 32-bit integers of LAPACK, cuSOLVER and MPI are refused before any element is touched.
using CUDA, LinearAlgebra, MPI

vast(T, dims...) = unsafe_wrap(Array, Ptr{T}(4096), dims)
refusal(f) = try f() catch e println(e.msg) end

refusal(() -> svd!(vast(Float32, 24_000, 24_000)))
refusal(() -> svd!(vast(ComplexF32, 30_000, 21_000)))
refusal(() -> svdvals!(vast(Float32, 2^31, 1)))
refusal(() -> CUDA.workspace(Val(:getrf), Float32, 2^16, 2^15, unsafe_wrap(CuArray, CuPtr{Float32}(UInt(4096)), (2^16, 2^15)), 2^16))
refusal(() -> MPI.Buffer(vast(UInt8, 2^31)))
refusal(() -> VBuffer(vast(UInt8, 2^32), [2^31 - 1, 2^31 - 1, 1]))

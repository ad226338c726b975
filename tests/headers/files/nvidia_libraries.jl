# The calls that array operations make to cuBLAS, cuSOLVER and cuFFT, which are recorded instead of being made.
using CUDA, CUDA.CUFFT, LinearAlgebra
include("record.jl")

argument_type(x) = c_type(typeof(x isa Union{AbstractArray,Base.RefValue} ? x : CUDA.c_argument(x)))

function CUDA.vendor_call(::CUDA.VendorLibrary, name::Symbol, args...)
    called_as(name, Cint, map(argument_type, args))
    foreach(x -> x isa CuVector{Cint} && copyto!(x, zeros(Cint, length(x))), args)  # an `info` of success
end
CUDA.on_gpu() = true
LinearAlgebra.check_finite(::CuArray) = nothing

# An array that is never touched needs no memory.
vast(T, dims...) = unsafe_wrap(CuArray, CuPtr{T}(UInt(4096)), dims)

function products(array, T, n)
    mul!(array(T, n, 2), array(T, n, 2), array(T, 2, 2))
    T === Float16 && return
    mul!(array(T, n), array(T, n, 2), array(T, 2))
    LinearAlgebra.solve_triangular!(CUDA.OnDevice(), array(T, 2, 2), true, false, array(T, 2, n))
    CUBLAS.gemm_strided_batched!('N', 'N', 1, array(T, n, 2, 2), array(T, 2, 2, 2), 0, array(T, n, 2, 2))
end

function factorisations(A, place=CUDA.OnDevice())
    LinearAlgebra.factor_lu!(place, A)
    LinearAlgebra.factor_cholesky!(place, A, 'U')
    LinearAlgebra.apply_q!(place, A, LinearAlgebra.factor_qr!(place, A), true, A)
    LinearAlgebra.factor_svd!(place, A, 'S')
    LinearAlgebra.factor_hermitian!(place, A, 'U', true)
end

println("#include <cuComplex.h>\n#include <cstdio>\n#undef __cplusplus")  # which would overload cublasGemmEx
foreach(header -> println("#include <$header>"), ("cublas_v2.h", "cusolverDn.h", "cufft.h"))
foreach(T -> foreach(n -> products(vast, T, n), (2, 2^31)), (Float16, BLAS_TYPES...))
for T in BLAS_TYPES
    dot(vast(T, 2), vast(T, 2))
    factorisations(vast(T, 2, 2))
    CUDA.run_fft(vast(real(T), 4), vast(complex(T), 3), (4,), 1, false)
    T <: Real ? rfft(vast(T, 4)) : fft!(vast(T, 4, 2), 2)
end
CUDA.destroy_fft_plan(first(CUDA.FFT_PLANS)...)

for name in names(CUDA; all=true)
    occursin(r"^(CUBLAS|CUDA_R)_", String(name)) && equal(name, getglobal(CUDA, name))
end
foreach(op -> equal("CUBLAS_OP_$op", CUDA.operation_code(op)), "NTC")
equal(:CUBLAS_FILL_MODE_UPPER, CUDA.fill_code(true))
equal(:CUBLAS_FILL_MODE_LOWER, CUDA.fill_code(false))
equal(:CUBLAS_DIAG_UNIT, true)
equal(:CUSOLVER_EIG_MODE_VECTOR, true)
equal(:CUBLAS_STATUS_ALLOC_FAILED, CUDA.LIBCUBLAS.out_of_memory)
equal(:CUSOLVER_STATUS_ALLOC_FAILED, CUDA.LIBCUSOLVER.out_of_memory)
equal(:CUFFT_ALLOC_FAILED, CUDA.LIBCUFFT.out_of_memory)
for R in (Float32, Float64), (from, to) in ((R, Complex{R}), (Complex{R}, R), (Complex{R}, Complex{R}))
    code, name = CUDA.fft_kind(from, to)
    equal("CUFFT_" * last(String(name), 3), code)
end

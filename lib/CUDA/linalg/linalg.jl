# LinearAlgebra's routines for device arrays: cuBLAS and cuSOLVER on a GPU, and the host's routines on the CPU.

using .ArrayOperations: OnDevice
using LinearAlgebra: BlasFloat, blas_operand, has_blas_layout, leading_dimension, dense_copy

include("vendor.jl")
include("operands.jl")
include("products.jl")
include("factorisations.jl")
include("cuBLAS.jl")
include("cuSOLVER.jl")

const CUBLAS = cuBLAS
const CUSOLVER = cuSOLVER

export cuBLAS, CUBLAS, cuSOLVER, CUSOLVER

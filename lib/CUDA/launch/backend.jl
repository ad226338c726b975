# The backend types of KernelAbstractions. They are here because `using CUDA` brings in `CUDABackend`.

abstract type Backend end
abstract type GPU <: Backend end

"Runs the kernels of KernelAbstractions as `@cuda` does. Its options change no result, and are left to the compiler."
struct CUDABackend <: GPU
    prefer_blocks::Bool
    always_inline::Bool
end

CUDABackend(; prefer_blocks::Bool=false, always_inline::Bool=false) = CUDABackend(prefer_blocks, always_inline)

# What programs reach as `using CUDA.CUDAKernels`.
module CUDAKernels
using ..CUDA: CUDABackend
export CUDABackend
end

export CUDABackend

# expect: no method matching sin(::String)
# A generator's own MethodError is not taken for the kernel's.
using CUDA

@generated broken!(a) = sin("x")

@cuda broken!(CUDA.zeros(1))

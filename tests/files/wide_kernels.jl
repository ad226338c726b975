# Makes array operations on the CPU use the kernels that a GPU would.
Core.package_require(:CUDA).ArrayOperations.ALWAYS_WIDE[] = true

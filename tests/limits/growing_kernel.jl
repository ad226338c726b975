# expect: its argument types keep changing as it recurses
using CUDA

grow(x, n) = n == 0 ? 1 : grow((x, x), n - 1)
kernel(a) = a[1] = grow(1, a[1])
@cuda kernel(CUDA.zeros(Int, 1))

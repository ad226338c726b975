# The GPU's radix sort, on enough tiles for one to read several batches of the others' counts.
using CUDA
CUDA.ArrayOperations.ALWAYS_WIDE[] = true

x = [(i * 7919 % 10_007 - 5000) % Int16 for i in 1:80_001]
on_device = CuArray(x)
println(Array(sort(on_device; by=abs)) == sort(x; by=abs), " ", Array(on_device) == x)
println(Array(sort!(on_device; by=abs)) == sort(x; by=abs))

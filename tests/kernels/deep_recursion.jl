# Endless recursion in a kernel is an ordinary error, with and without barriers.
using CUDA

depth(a, n) = n == a[1] ? 0 : 1 + depth(a, n + 2) * depth(a, n + 4)

plain!(a) = (a[2] = depth(a, 0); nothing)
waiting!(a) = (sync_threads(); plain!(a))

for kernel in (plain!, waiting!)
    @cuda threads=4 blocks=4 kernel(CuArray([1, 0]))
    try
        synchronize()
    catch e
        println(typeof(e.cause))
    end
end

# CUDA's own functions give the same in a kernel as on the host.
using CUDA

results(x, n) = (CUDA.clz(n), CUDA.ffs(n), CUDA.popc(n), CUDA.brev(n), CUDA.mulhi(n, typemax(n)), CUDA.hadd(n, n + Int32(3)),
                 CUDA.byte_perm(0x44332211, 0x88776655, 0x7410), CUDA.dp4a(n, Int32(-1), Int32(1)), CUDA.saturate(x), CUDA.ilogb(x),
                 round(CUDA.rsqrt(x); digits=4), round(CUDA.normcdf(x - 3); digits=4))

evaluate!(out, x, n) = (out[1] = results(x, n); nothing)

expected = results(4.0, Int32(40))
out = CuArray{typeof(expected)}(undef, 1)
@cuda evaluate!(out, 4.0, Int32(40))
println(expected)
println(Array(out)[1] == expected)

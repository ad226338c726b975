# KernelAbstractions kernels, beside the same kernels under @cuda with the same blocks.
using CUDA, KernelAbstractions, Printf

@inline function smooth!(out, a, i, j)
    if 1 < i < size(a, 1) && 1 < j < size(a, 2)
        out[i, j] = 0.25f0 * (a[i-1, j] + a[i+1, j] + a[i, j-1] + a[i, j+1])
    end
end

@kernel function abstract_stencil!(out, @Const(a))
    i, j = @index(Global, NTuple)
    smooth!(out, a, i, j)
end

@kernel function abstract_scale!(out, @Const(a))
    i = @index(Global)
    out[i] = 2 * a[i]
end

global_x() = (blockIdx().x - 1) * blockDim().x + threadIdx().x
plain_stencil!(out, a) = smooth!(out, a, global_x(), (blockIdx().y - 1) * blockDim().y + threadIdx().y)
plain_scale!(out, a) = global_x() <= length(a) && (out[global_x()] = 2 * a[global_x()])

function measure(launch, out)
    fill!(out, 0)
    launch()
    return 100 * minimum(_ -> CUDA.@elapsed(foreach(_ -> launch(), 1:10)), 1:10), sum(out)
end

function compare(name, out, abstract, plain)
    (time, check), (plain_time, plain_check) = measure(abstract, out), measure(plain, out)
    check ≈ plain_check || error("the results of $name differ")
    @printf("| %s | %.3f | %.3f | %.2f |\n", name, time, plain_time, time / plain_time)
end

function main()
    n, backend = CUDA.is_cpu() ? 2000 : 16000, CUDABackend()
    a, out = CUDA.rand(n, n), CUDA.zeros(n, n)
    println("| ms | @kernel | @cuda | Ratio |\n|---|---|---|---|")
    compare("scale", out, () -> abstract_scale!(backend, 256)(out, a; ndrange=n^2),
            () -> @cuda threads=256 blocks=cld(n^2, 256) plain_scale!(out, a))
    compare("stencil", out, () -> abstract_stencil!(backend, (32, 8))(out, a; ndrange=(n, n)),
            () -> @cuda threads=(32, 8) blocks=cld.((n, n), (32, 8)) plain_stencil!(out, a))
end

main()

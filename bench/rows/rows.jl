# Broadcasts and reductions inside a kernel, beside the loops that they stand for.
using CUDA, Printf

row() = (blockIdx().x - 1) * blockDim().x + threadIdx().x

function fill_dotted!(out, a, b)
    i = row()
    @. a[i, :] = b
    out[i] = a[i, end]
end

function fill_looped!(out, a, b)
    i = row()
    for j in 1:size(a, 2)
        a[i, j] = b[j]
    end
    out[i] = a[i, end]
end

weigh_dotted!(out, a, w) = out[row()] = sum(a[row(), :] .* w)

function weigh_looped!(out, a, w)
    i, total = row(), 0f0
    for j in 1:size(a, 2)
        total += a[i, j] * w[j]
    end
    out[i] = total
end

function measure(kernel, out, args...)
    launch() = @cuda threads=256 blocks=length(out) ÷ 256 kernel(out, args...)
    launch()
    return 1000 * minimum(_ -> CUDA.@elapsed(launch()), 1:30), sum(out)
end

function main()
    rows, columns = CUDA.is_cpu() ? 2^16 : 2^20, 256
    a, w, out = CUDA.rand(rows, columns), CUDA.rand(columns), CUDA.zeros(rows)
    println("| ms | Dotted | Loop | Ratio |\n|---|---|---|---|")
    for (name, dotted, looped) in (("sum(a[i, :] .* w)", weigh_dotted!, weigh_looped!), ("@. a[i, :] = b", fill_dotted!, fill_looped!))
        (time, check), (loop_time, loop_check) = measure(dotted, out, a, w), measure(looped, out, a, w)
        check ≈ loop_check || error("the results of $name differ")
        @printf("| `%s` | %.3f | %.3f | %.2f |\n", name, time, loop_time, time / loop_time)
    end
end

main()

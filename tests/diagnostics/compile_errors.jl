# What a newcomer is told about each kernel that can't be compiled: the lines, the faults and the ways out.
using CUDA

function explain(kernel, args...)
    try
        @cuda kernel(args...)
        synchronize()
    catch e
        for line in split(sprint(showerror, e), '\n')
            is_wanted = occursin(r"error:|note:|called from|^    \w.* at |^(Pick|An index|Indices|If the|There are more)", line)
            is_wanted && println(replace(line, @__FILE__() => "line"))
        end
    end
    println()
end

a = CUDA.ones(8)
scale, table = 2f0, CUDA.ones(8)
const WEIGHTS = [1f0, 2f0]
twice(x::Float64) = 2x

struct Point
    x::Float32
end
mutable struct Settings
    step::Float32
end

# A failing call does not hide the faults after it, and what follows from a fault is not another.
function everything!(a, p)
    a[1] = twice(a[1]) + 1
    a[threadIdx.x] = scale
    b = CUDA.zeros(3)
    a[2] = b[1] + p.y
    push!(a, 1)
    println(a[1])
    atomic_add!(pointer(a), sqrtf(blockdim().x))
    p.x = 1
end
explain(everything!, a, Point(1))

depth(n) = n == 0 ? scale : depth(n - 1)
explain(a -> a[1] = depth(3), a)

host_data!(a, x, name, s, nested) = a[1] = x[1] + length(name) + s.step + nested.items[1] + table[1] + WEIGHTS[1]
explain(host_data!, a, [1f0], "fast", Settings(1), (count=1, items=[1]))

function slips!(a, n)
    a[1] = a(2)
    a[2] = a + 1
    a[3] = threadIdx() - 1
    CUDA.atomic_add!(a[1], 1f0)
    a[4] = sum(ntuple(i -> a[i], n))
    a[5] = CuStaticSharedArray(Float32, n)[1]
    synchronize()
    @cuda slips!(a, n)
    global scale += 1
end
explain(slips!, a, 3)

function guarded!(a)
    try
        a[9] = 1
    catch
    end
end
explain(guarded!, a)

explain(a -> a[threadIdx()] = 1, a)
explain(a -> a[threadIdx().x/2] = 1, a)
explain(a -> a[threadIdx().x-1] = 1, a)
explain(a -> a[threadIdx().x+8] = 1, a)

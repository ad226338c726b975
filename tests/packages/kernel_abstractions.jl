# One kernel source gives the same results on both backends.
using CUDA, KernelAbstractions
using KernelAbstractions: @atomic, @atomicswap, @atomicreplace, @context
const KA = KernelAbstractions

where_am_i(@context) = @index(Global, Cartesian)

@kernel function indices!(linear, groups)
    I = where_am_i(@context)
    linear[I] = @index(Global)
    groups[I] = 100 * @index(Group) + @index(Local)
end

@kernel inbounds=true function reverse_groups!(a::AbstractVector{T}) where {T}
    i, l, width = @index(Global), @index(Local), @uniform(prod(@groupsize()))
    tile = @localmem T (width,)
    mine = @private T (2,)
    mine[1], mine[2] = a[i], 1000
    for _ in 1:3
        tile[l] = mine[1]
        @synchronize
        mine[1] = tile[width+1-l]
        @synchronize
    end
    a[i] = mine[1] + mine[2]
end

@kernel function tally!(counts, @Const(values))
    v = values[@index(Global)]
    @atomic counts[1] += v
    @atomic max(counts[2], v)
    @atomicswap counts[3] = 7
    (@atomicreplace counts[4] 0 => 1).success && @atomic counts[end] += 1
end

@kernel unsafe_indices=true function count_all!(total)
    @atomic total[1] += 1
end

for backend in (CPU(), CUDABackend())
    for dims in ((5,), (3, 2), (3, 1, 2), (3, 1, 2, 2))
        linear, groups = KA.zeros(backend, Int, dims), KA.ones(backend, Int, dims...)
        indices!(backend, 2)(linear, groups; ndrange=dims)
        println(vec(Array(linear)) == 1:prod(dims), " ", vec(Array(groups)))
    end
    a = KA.copyto!(backend, allocate(backend, Int32, 8), Int32[1:8;])
    counts, total = KA.zeros(backend, Int32, 5), KA.zeros(backend, Int, 1)
    tally!(backend)(counts, a; ndrange=8)
    reverse_groups!(backend, 4, 8)(a)
    count_all!(backend, 4)(total; ndrange=10)
    count_all!(backend)(total; ndrange=0)
    KA.synchronize(backend)
    println(Array(a), " ", Array(counts), " ", Array(total), " ", get_backend(view(a, 1:2)) == backend)
end

for launch in (k -> k(CPU())([0]), k -> k(CPU(), 2, 4)([0]; ndrange=5), k -> k(CPU(), (2, 2))([0]; ndrange=4))
    println(try launch(count_all!) catch e e.msg end)
end

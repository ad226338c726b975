# A slice is copied before a later operand is worked out, if the user's method for that operand writes.

using CUDA

struct Counter{A}
    counts::A
end
Base.getindex(c::Counter) = (c.counts[1] += 100; 1)
Base.:*(c::Counter, k::Int) = (c.counts[1] = 100; k)
Base.getindex(c::Counter, r::UnitRange) = (c.counts[1] = 100; 1)

by_index!(out, a) = (c = Counter(a); out[1] = sum(a[1:3] .* c[]))
by_product!(out, a) = (c = Counter(a); out[1] = sum(a[1:3] .* (c * 2)))
by_range!(out, a) = (c = Counter(a); out[1] = sum(a[1:3] .* c[1:2]))
by_library!(out, a) = (c = Counter(a); out[1] = sum(a[1:3] .* (c * 2 * 3)))

for kernel in (by_index!, by_product!, by_range!, by_library!)
    out, a = CUDA.zeros(Int, 1), CuArray([1, 2, 3])
    @cuda kernel(out, a)
    println(Array(out), ' ', Array(a))
end

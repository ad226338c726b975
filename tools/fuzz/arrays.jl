# The arrays of array programs, which are on the device in the tiers that choose a backend.

module Arrays

export sample, indices, display_array

if haskey(ENV, "KILN_BACKEND")
    using CUDA
    place(a) = CuArray(a)
    # Left alone, the CPU backend runs small operations as host code. Its wide kernels are those of a GPU.
    haskey(ENV, "FUZZ_KERNELS") && (CUDA.ArrayOperations.SMALL[] = 0)
    CUDA.ArrayOperations.ALWAYS_WIDE[] = get(ENV, "FUZZ_KERNELS", "") == "wide"
else
    place(a) = a
end

# Julia 1.12 does not see that a PermutedDimsArray shares its parent's memory, and so reads what it has just written.
if isdefined(Base, :GMP)
    Base.dataids(a::PermutedDimsArray) = Base.dataids(parent(a))
    Base.unaliascopy(a::PermutedDimsArray{T,N,order}) where {T,N,order} = PermutedDimsArray(Base.unaliascopy(parent(a)), order)
end

sample(T, seed, dims...) = place(reshape(T[(seed + 3i)^2 % 19 - 6 for i in 1:prod(dims)], dims))

# `count` of the indices up to `limit`, which repeat unless `step` is prime to it.
indices(step, count, limit) = [mod1(step * i + 1, limit) for i in 1:count]

function display_array(a)
    items = Array(a)
    println(eltype(a), size(a), length(a) <= 60 ? join(items, ' ') : foldl((h, x) -> 31h + x % Int, items; init=0))
end

end

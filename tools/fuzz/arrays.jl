# The arrays of array programs, which are on the device in the tiers that choose a backend.

module Arrays

export sample, display_array

if haskey(ENV, "KILN_BACKEND")
    using CUDA
    place(a) = CuArray(a)
else
    place(a) = a
end

sample(T, seed, dims...) = place(reshape(T[(seed + 3i)^2 % 19 - 6 for i in 1:prod(dims)], dims))
display_array(a) = println(eltype(a), size(a), join(Array(a), ' '))

end

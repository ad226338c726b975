# Transforms on the device agree with the host's, along every choice of dimensions.
using CUDA, CUDA.CUFFT

signal(T, dims...) = reshape(T[complex(sin(k^2), cos(3k)) for k in 1:prod(dims)], dims)
agrees(f, X) = Array(f(CuArray(X))) ≈ f(X)

for T in (ComplexF32, ComplexF64)
    X = signal(T, 4, 3, 5, 2)
    println(T, " complex: ", [agrees(x -> fft(x, dims), X) for dims in (1, 2, 4, 2:3, (1, 3), 1:4)], " ", agrees(x -> ifft!(copy(x)), X))
    R = real(X)
    println(T, " real: ", [agrees(x -> rfft(x, dims), R) for dims in (1, 1:2, (3, 1))], " ",
        [agrees(x -> irfft(rfft(x, dims), size(x, dims[1]), dims), R) for dims in (1, 1:3, 2)])
end
println("offset view: ", agrees(x -> rfft(view(x, 2:38)), real(signal(ComplexF32, 40))))

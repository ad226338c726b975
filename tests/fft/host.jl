# Host transforms against the sums that define them, for lengths with small and large prime factors.
using FFTW, LinearAlgebra

signal(dims...) = reshape([complex(sin(k^2), cos(3k)) for k in 1:prod(dims)], dims)
by_definition(x) = [sum(x[j+1] * cispi(-2j * k / length(x)) for j in 0:length(x)-1) for k in 0:length(x)-1]
along(X, dims) = foldl((A, d) -> mapslices(by_definition, A; dims=d), dims; init=X)
outcome(f) = try f(); "no error" catch e nameof(typeof(e)) end

println("lengths that fail: ", Int[n for n in (1:9..., 12, 16, 30, 31, 37) if !(fft(signal(n)) ≈ by_definition(signal(n)))])
X = signal(3, 4, 5)
println("dimensions: ", [fft(X, dims) ≈ along(X, dims) for dims in (2, (1, 3), 1:3)], " ", fft(signal(2, 37), 2) ≈ along(signal(2, 37), 2))
println("inverse: ", ifft(fft(X)) ≈ X, " ", bfft(fft(X, 3), 3) ≈ 5X, " ", ifft!(fft!(copy(X))) ≈ X)

R = real(X)
println("real: ", rfft(R) ≈ fft(R)[1:2, :, :], " ", rfft(R, (3, 2)) ≈ fft(R, 2:3)[:, :, 1:3], " ", irfft(rfft(R, 2:3), 4, 2:3) ≈ R)
p = plan_rfft(R; flags=FFTW.MEASURE)
println("plans: ", p \ (p * R) ≈ R, " ", mul!(similar(rfft(R)), 2p, R) ≈ 2rfft(R))
println("types: ", eltype(fft(1:4)), " ", eltype(rfft(Float32[1, 2])), " ", fft([1, 2, 3, 4]))
println("shifts: ", fftshift(1:5), " ", ifftshift(1:5), " ", collect(fftfreq(4, 8)), " ", collect(rfftfreq(5, 5)))
println("cosine: ", round.(dct([1, 2, 4]); digits=4), " ", idct(dct(R)) ≈ R)
println(outcome(() -> fft(X, 4)), " ", outcome(() -> p * R[:, :, 1:2]), " ", outcome(() -> irfft(X, 9)), " ", outcome(() -> fft!(R)))
println("empty: ", rfft(Float64[]), " ", plan_fft([1, 2]; num_threads=2) * [1, 2])

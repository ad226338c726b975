# Reductions in lanes agree with a plain fold, at each length round a row's and a block's.
lengths = [31:34; 63:65; 95; 4095:4098; 4127:4129; 8193]
plain(f, op, x) = foldl(op, map(f, x))

for T in (Float64, Float32, Int, Int8, UInt16)
    agrees = all(lengths) do n
        x = T[37i % 101 for i in 1:n]
        sum(x) === plain(identity, Base.add_sum, x) && maximum(x) === plain(identity, max, x) &&
            minimum(v -> v + one(T), x) === plain(v -> v + one(T), min, x) && reduce(+, x) === plain(identity, +, x)
    end
    println(T, " ", agrees)
end

# One odd element is seen wherever it is.
with(x, i, odd) = setindex!(copy(x), odd, i)
println(all(i -> isnan(maximum(with(ones(70), i, NaN))) && isnan(minimum(with(ones(Float32, 70), i, NaN))), 1:70))
println(all(i -> maximum(with(fill(-0.0, 70), i, 0.0)) === 0.0 && minimum(with(zeros(70), i, -0.0)) === -0.0, 1:70))
println(all(i -> prod(with(ones(70), i, 3.0)) == 3, 1:70))
println(sum(fill(-0.0, 100)), " ", maximum(fill(Inf, 100)), " ", sum(trues(100)), " ", prod(fill(true, 100)))
println(count(isodd, collect(1:101); init=5), " ", maximum(collect(1:70); init=99), " ", sum(ones(70); init=1))

# The function sees each element once, in order, and may give several types.
seen = Int[]
println(sum(i -> (push!(seen, i); i), collect(1:100)), " ", seen == 1:100)
println(sum(i -> i < 50 ? i : i / 2, collect(1:100)))

# The error of a long sum stays small.
println(isapprox(sum(fill(0.1f0, 100_000)), 10_000; rtol=2e-6))

A = [Float64(7i * j % 13) for i in 1:70, j in 1:3, k in 1:2]
for B in (A, view(A, 2:69, :, :), view(A, :, :, 2))
    println(vec(sum(B; dims=1)), " ", vec(maximum(-, B; dims=(1, 2))))
end

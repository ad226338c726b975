# Streams repeat for a seed, stay in their ranges, and have the right moments.
using Random, Statistics

for rng in (Xoshiro(1), MersenneTwister(1), Random.seed!(1))
    twin = copy(rng)
    println(rand(rng, 400) == rand(twin, 400), " ", randn(rng) == randn(twin), " ", rand(rng) != rand(rng))
end
Random.seed!(7)
u, n, e = rand(4000), randn(4000), randexp(4000)
println(all(0 .<= u .< 1), " ", abs(mean(u) - 0.5) < 0.03, " ", abs(mean(n)) < 0.08, " ", abs(std(n) - 1) < 0.06, " ", abs(mean(e) - 1) < 0.08)
println(typeof.((rand(Float32), rand(Int8, 2), rand(1:3, 2, 2), rand(ComplexF32), randn(Float32, (1, 2)), rand((1, 2)), rand("ab"))))
println(sort(unique(rand(-2:2, 200))), sort(unique(rand(Set([:a, :b]), 50))), sort(shuffle(1:6)), isperm(randperm(9)), length(randstring(5)))
println(try rand(1:0) catch problem typeof(problem) end)

struct Die end
Random.rand(rng::AbstractRNG, ::Random.SamplerTrivial{Die}) = rand(rng, 1:6)
Base.eltype(::Type{Die}) = Int
println(rand(Die()) in 1:6, " ", typeof(rand(Die(), 3)))
println((rand.(Xoshiro(1), [1:1, 2:2]), rand(values(Dict(1 => 2))), MersenneTwister(7), copy(MersenneTwister(7)).seed))

struct Ones <: AbstractRNG end
Random.rand(::Ones, ::Random.SamplerType{UInt64}) = typemax(UInt64)
Random.rng_native_52(::Ones) = UInt64
println(rand(Ones()) == prevfloat(1.0))

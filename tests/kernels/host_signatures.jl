# Signatures may name host types, and structs that hold CuArrays need no Adapt rule.
using CUDA

struct Particles
    position::CuVector{Float32}
    speed::CuVector{Float32}
    step::Float32
end

struct Scaled{A<:AbstractArray}
    data::A
    by::Any
end

moved(p::Particles, i) = p.position[i] + p.step * p.speed[i]
move!(p::Particles) = (p.position[threadIdx().x] = moved(p, threadIdx().x); nothing)

p = Particles(CuArray(Float32[1, 2, 3]), CuArray(Float32[2, 4, 6]), 0.5f0)
@cuda threads=3 move!(p)
println(Array(p.position))

value(s::Scaled{<:CuArray}, i) = s.by * s.data[i]
scale!(out::StridedCuVector, s::Scaled) = (out[threadIdx().x] = value(s, threadIdx().x); nothing)

out = CUDA.zeros(2, 3)
@cuda threads=3 scale!(view(out, 2, :), Scaled(p.speed, 10))
println(Array(out))

fill_with_one!(a, T) = @cuda (() -> (a[1] = sizeof(one(T)); nothing))()
fill_with_one!(out, Int16)
println(Array(out)[1])

only_ints!(a::CuVector{Int}) = nothing
try
    @cuda only_ints!(p.speed)
catch e
    println(typeof(e), " ", only(e.args) isa CuVector{Float32})
end

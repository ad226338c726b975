# Static arrays in a kernel give what they give on the host.
using CUDA, StaticArrays, LinearAlgebra

struct Point{T} <: FieldVector{2,T}
    x::T
    y::T
end

function work(v::SVector{3,Float32}, i::Int)
    A = SMatrix{3,3,Float32}(I) * 2 + v * v'
    B = vcat(hcat(A, v), SA_F32[1 0 0 5])
    scratch, long = zeros(MVector{3,Float32}), MVector{40,Float32}(undef)
    for k in 1:40
        long[k] = k
    end
    scratch[mod1(i, 3)] = long[i]
    scratch .+= normalize(cross(v, SA_F32[0, 0, 1]))
    return A \ v + pop(B \ push(v, 1)) + SVector(scratch) .* det(B) .+ norm(Point(v.x, v.y) / 2) + sum(A; dims=2)[:, 1]
end

function kernel!(out, vs)
    i = Int(threadIdx().x)
    out[i] = work(vs[i], i)
    return
end

vs = [SVector{3,Float32}(i / 4, 1, -i / 8) for i in 1:6]
out = CuArray{SVector{3,Float32}}(undef, 6)
@cuda threads=6 kernel!(out, CuArray(vs))
println(all(Array(out) .≈ work.(vs, 1:6)))

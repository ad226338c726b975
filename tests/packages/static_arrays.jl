# Static arrays give the answers of ordinary arrays, in static types.
using StaticArrays, LinearAlgebra

v, w = SVector(1, 2, 3), @SVector [0.5, 1, 2]
A = @SMatrix [2 1 0; 1 3 1; 0 1 4]
println(map(typeof, (v, w, A, A[:, 1], A[SVector(1, 2), :], v * w', v .+ v', A * w, MVector(v) .* 2, v + [1, 2, 3], v .+ [1, 2, 3])))
println(map(typeof, (SVector{2,Float32}(1, 2), SMatrix{2}(1, 2, 3, 4), SA[1 2; 3 4], SA_F32[1, 2], zeros(SVector{2}), @MMatrix ones(Int, 1, 2))))
println(@SVector([i^2 for i in 1:3]), @SMatrix([10i + j for i in 1:2, j in 1:2]), SVector{2}([4, 5]), SVector{2}(2i for i in 1:2), SA[1 2; 3 4])
println((v ⋅ w, cross(v, w), norm(v, 1), norm(SVector(3e200, 4e200)) ≈ 5e200, sum(A; dims=1), maximum(abs, -v), v.z, v' * A * w, cumsum(v)))
println(vcat(v, w), hcat(v, v), vcat(A, v'), push(v, 4), deleteat(v, 2), insert(v, 1, 0), setindex(v, 9, 2), reverse(v), sort(-v))
println((A^2 == Matrix(A)^2, A + I == Matrix(A) + I, A' == Matrix(A)', tr(A), diag(A), one(A), Size(A), eachindex(v), axes(A)))

for n in 1:5
    M = SMatrix{n,n}([1 / (i + 2j) + (i + j == n + 1) for i in 1:n, j in 1:n])
    b = SVector{n}(1:n)
    println(det(M) ≈ det(Matrix(M)), inv(M) ≈ inv(Matrix(M)), M \ b ≈ Matrix(M) \ Vector(b), M \ b isa SVector{n,Float64})
end

m = MMatrix{2,2}(1, 2, 3, 4)
m[1, 2] = 9
m .= m' .+ m
long = zeros(MVector{40,Float32})
long[40] = 2
long[1:2] .= 1
println((m, sum(long), copy(m) == m, copy(m) === m, collect(v), view(A, :, 2), A[2:3, 1], findmax(v), [x for x in v], filter(isodd, v)))

struct Point{T} <: FieldVector{2,T}
    x::T
    y::T
end
p = Point(1, 2)
println((typeof(p + p), typeof(p / 2), typeof(p .* 0.5), norm(p), SA[0 1; 1 0] * p, zero(Point{Float32}), Point(SVector(3, 4)).y))

for bad in (() -> SVector{2}(1, 2, 3), () -> v + SVector(1, 2), () -> v[4], () -> v[1] = 0, () -> A * SVector(1, 2), () -> SVector([1]))
    println(try bad() catch e; typeof(e) end)
end
display(A)

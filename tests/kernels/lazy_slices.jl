# Slices and dotted results that go straight to a reader take no scratch memory, and still mean copies.
using CUDA, LinearAlgebra

function rows!(out, b, a, w, f, i)
    out[i, 1] = sum(a[i, :] .* w) + maximum(abs, a[i, 2:end])
    out[i, 2] = norm(a[i, 2:end] .- a[i, 1:end-1])^2 + dot(a[i, :], w) + count(f.(a[i, :]) .> 4)
    b[i, :] = f.(a[i, :]) .+ 1
    b[i, :] .+= a[i, :] .* w
    return
end

a, w = Float64[(i * j) % 7 - 3 for i in 1:3, j in 1:2000], Float64[j % 3 for j in 1:2000]
out, b = zeros(3, 2), zeros(3, 2000)
foreach(i -> rows!(out, b, a, w, abs2, i), 1:3)

d_out, d_b = CUDA.zeros(Float64, 3, 2), CUDA.zeros(Float64, 3, 2000)
@cuda threads=3 ((args...) -> rows!(args..., threadIdx().x))(d_out, d_b, CuArray(a), CuArray(w), abs2)
println(Array(d_out) ≈ out, " ", Array(d_b) == b)

clear!(a) = (a[1, 3] = 0; 1)

# Each line changes what a slice was taken from, before or while the slice is read.
function overlapping!(a, out)
    a[1, 2:end] = a[1, 1:end-1]
    a[2, :] .= a[2, end:-1:1] .+ a[1, :]
    out[1] = sum(a[1, :] .* clear!(a))
    out[2] = sum(x -> (a[2, 4] = 100; x), a[2, :])
    out[3] = sum((x -> (a[1, 4] += 1; x)).(a[1, :]))
    return
end

a, out = [1 2 3 4; 10 20 30 40], zeros(Int, 3)
d_a, d_out = CuArray(a), CuArray(out)
overlapping!(a, out)
@cuda overlapping!(d_a, d_out)
println(Array(d_a) == a, " ", Array(d_out) == out)

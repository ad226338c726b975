# Sixty different operations on small arrays, each run once. Without CUDA, as on Julia, they are Arrays.
using LinearAlgebra

const on_device = try
    @eval using CUDA
    CuArray
catch
    identity
end

# Weighted, so that elements in the wrong order show.
show_result(x::Number) = println(Float64(x))
function show_result(a::AbstractArray)
    total = 0.0
    for (weight, x) in enumerate(Array(a))
        total += weight * x
    end
    println(total)
end

x = on_device(Float32[(37i % 101) / 100 for i in 1:64])
y = on_device(Float32[(53i % 103) / 100 for i in 1:64])
k = on_device([29i % 64 + 1 for i in 1:64])
A = on_device(Float32[(7i + 13j) % 17 + 1 for i in 1:8, j in 1:8])
v = on_device(Float32[i for i in 1:8])

results = Any[
    # Broadcasts
    x .+ y,
    2f0 .* x .- y,
    x ./ (y .+ 1),
    sqrt.(x),
    exp.(-x .^ 2),
    sin.(x) .* cos.(y),
    max.(x, y),
    clamp.(x, 0.2f0, 0.8f0),
    ifelse.(x .> y, x, -y),
    round.(Int, 7 .* x),
    k .% 7,
    Float64.(x),
    A .* v,
    A .- v',
    map(t -> t * t + 1, x),
    # Reductions
    sum(x),
    sum(abs2, y),
    prod(v),
    maximum(x),
    minimum(k),
    extrema(y)[2],
    count(>(0.5f0), x),
    any(<(0), x),
    all(>(0), k),
    argmax(x),
    findmin(y)[2],
    mapreduce(t -> t^3, +, x),
    reduce(xor, k),
    sum(A; dims=1),
    maximum(A; dims=2),
    # Scans, sorting and searching
    cumsum(x),
    cumsum(A; dims=2),
    cumprod(v),
    accumulate(max, y),
    diff(x),
    sort(x),
    sort(k; rev=true),
    sortperm(y),
    findall(x .> 0.5f0),
    findfirst(>(60), k),
    # Indexing and rearranging
    x[2:2:end],
    x[k],
    x[x .> y],
    A[2:5, :],
    filter(isodd, k),
    reverse(x),
    circshift(x, 5),
    vcat(x, y),
    hcat(v, v),
    repeat(v, 3),
    permutedims(A),
    fill!(similar(x), 3),
    copyto!(zero(x), 5, v, 1, 8),
    # Linear algebra
    dot(x, y),
    norm(x),
    A * v,
    A * A,
    v * v',
    tr(A),
    triu(A),
]
foreach(show_result, results)

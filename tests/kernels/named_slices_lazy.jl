# A slice or dotted result that has a name, and is only read, takes no memory.
using CUDA
include("files/laziness.jl")

spread(x) = maximum(x) - minimum(x)
squashed(x) = x ./ (1 .+ abs.(x))
standard(x) = (d = x .- sum(x) / length(x); squashed(d))

@case "read twice" begin
    row = a[i, :]
    out[1] = sum(row) + norm(row) + row[end]
end
@case "read in loops" begin
    row, total = a[i, :], 0.0
    for x in row, j in eachindex(row)
        total += abs(x * row[j])
    end
    out[1] = total
end
@case "given to a function" out[1] = spread(a[i, :])
@case "given to a function that stores elsewhere" centred!(out, a[i, :], i)
@case "stores to another array" begin
    row = a[i, :]
    for j in 1:length(row)
        out[i, j] = 2row[j]
    end
end
@case "chain of dotted results" begin
    row = a[i, :]
    e = exp.(row .- maximum(row))
    out[i, :] .= e ./ sum(e)
end
@case "made anew in each turn" for k in 1:3
    d = a[k, :] .- a[i, :]
    out[k] = dot(d, d) + d[1]
end
@case "sliced again" begin
    row = a[i, :]
    rest = row[2:end]
    out[i, 2:end] .= rest .- row[1:end-1]
end
@case "source written after the last read" begin
    row = a[i, :]
    total = sum(row)
    a[i, 1] = total
end
@case "returned by a function" out[i, :] .= squashed(view(a, i, :))
@case "returned through two functions" out[1] = maximum(standard(a[i, :]))

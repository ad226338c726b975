# A slice or dotted result is a real copy wherever a lazy one could be told from it.
using CUDA
include("files/laziness.jl")

clobber!(x) = (x[1] = 50; sum(x))
kind(::AbstractVector) = 1
kind(::DenseVector) = 2
described(x) = kind(x) * x[1]
doubled(x) = 2 .* x
taken!(a, i) = (d = 2 .* view(a, i, :); a[i, 1] = 0; d)

@case "source written before a read" begin
    row = a[i, :]
    a[i, 1] = 40
    out[1] = sum(row)
end
@case "source of a dotted result written" begin
    d = a[i, :] .+ 1
    a[i, :] .= 0
    out[1] = sum(d)
end
@case "source written by the callee" centred!(a, a[i, end:-1:1], i)
@case "source written in a later turn" begin
    row = a[i, :]
    for j in 1:3
        out[j] = row[2]
        a[i, 2] += 1
    end
end
@case "written to" begin
    row = a[i, :]
    row .*= 2
    out[1] = sum(row)
end
@case "written through a view" begin
    row = a[i, :]
    fill!(view(row, 1:2), 9)
    out[1] = sum(row)
end
@case "written by the callee" out[1] = clobber!(a[i, :])
@case "carried round a loop" begin
    x = a[i, :]
    for _ in 1:3
        x = x .+ 1
    end
    out[1] = sum(x)
end
@case "kept from an earlier turn" begin
    local kept
    for k in 1:2
        row = a[k, :]
        k == 1 && (kept = row)
        out[k] = sum(kept)
        a[1, 1] += 5
    end
end
@case "its type picks a method" out[1] = described(a[i, :])
@case "the library passes it on" out[1] = a[i, :] |> described
@case "source of a returned result written" begin
    d = doubled(view(a, i, :))
    a[i, 1] = 40
    out[1] = sum(d)
end
@case "source written before the return" out[1] = sum(taken!(a, i))
@case "its type is tested" begin
    row = a[i, :]
    out[1] = row isa DenseArray ? row[1] : row[2]
end
@case "its layout is asked for" out[1] = strides(a[1:2, :])[2]
@case "a function that writes" begin
    d = (x -> (out[2] += 1; x)).(a[i, :])
    out[1] = sum(d) + maximum(d)
end
@case "a function that may throw" begin
    d = Int.(a[i, :])
    out[1] = d[1]
end
@case "read whole in a loop" begin
    d = exp.(a[i, :])
    for k in 1:3
        out[k] = k * sum(d)
    end
end

function swap!(a)
    mine = a[3-threadIdx().x, :]
    sync_threads()
    a[threadIdx().x, :] .= 0
    sync_threads()
    a[threadIdx().x, 1] = sum(mine)
end
a = CuArray([1 2; 30 40])
@cuda threads=2 swap!(a)
println(Array(a))

# One array as both arguments is noticed at run time.
function reversed!(to, from)
    row = from[1, :]
    for j in eachindex(row)
        to[1, end+1-j] = row[j]
    end
end
a, b = CuArray([1 2 3]), CuArray([0 0 0])
@cuda reversed!(b, a)
@cuda reversed!(a, a)
println(Array(a), Array(b))

# Symbols and types reach a kernel as arguments, in tuples and structs, and in closures.
using CUDA

struct Edge
    data::CuVector{Int}
    mode::Symbol
end

code(mode::Symbol) = mode == :wrap ? 1 : mode === :clamp ? 2 : 3

function report!(out, ::Type{T}, mode::Symbol, nested, edge::Edge) where {T}
    out[1] = sizeof(T) * 1000 + 100 * code(mode) + 10 * code(nested.modes[2]) + code(edge.mode) + edge.data[1]
    @cuprintln(mode, " ", edge.mode == :wrap ? "yes" : "no")
    return
end

out, edge = CUDA.zeros(Int, 1), Edge(CuArray([0]), :wrap)
kernel = @cuda report!(out, Int16, :clamp, (modes=(1, :other),), edge)
println(Array(out))
kernel(out, Int16, :other, (modes=(1, :wrap),), edge)
println(Array(out))

store!(out, field) = @cuda (() -> (out[1] = getproperty((x=7, y=8), field); nothing))()
store!(out, :y)
println(Array(out))

# So do types, however deep they lie.
widths!(out, pair, named) = (out[1] = 10 * sizeof(pair[1]) + sizeof(named.T) + pair[2][1])
@cuda widths!(out, (Int16, CuArray([100])), (T=Float64,))
println(Array(out))

total_as(T, a) = sum(x -> round(T, x), a)
println(repr(total_as(UInt8, CUDA.fill(1.2, 3))))

# Messages name the user's kernel.
outside!(out, side) = (out[side === :left ? 0 : 1] = 1)
try
    CUDA.@sync @cuda outside!(out, :left)
catch e
    println(occursin("in the kernel `outside!`", sprint(showerror, e)))
end

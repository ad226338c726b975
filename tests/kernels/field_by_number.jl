# A field may be chosen at run time, in a struct or named tuple as in a tuple.
using CUDA

struct Five
    a::Int
    b::Int
    c::Int
    d::Int
    e::Int
end

function kernel(out, five, named, pair)
    i = Int(threadIdx().x)
    out[i] = getfield(five, i) + named[i] + pair[mod1(i, 2)][1] + getfield(Five(5, 4, 3, 2, 1), i)
    return
end

out = CUDA.zeros(Int, 5)
@cuda threads=5 kernel(out, Five(1, 2, 3, 4, 5), (a=10, b=20, c=30, d=40, e=50), (100, 0) => (200, 0))
println(Array(out))

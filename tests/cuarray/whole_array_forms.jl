# Functions that Base computes element by element need no scalar indexing.
using CUDA

x = CuArray([3, -8, 4, 1])
println(issorted(x), " ", issorted(sort(x; rev=true); rev=true), " ", argmax(abs, x), " ", argmin(abs, x))
println(filter!(>(1), copy(x)), " ", deleteat!(copy(x), [1, 3]), " ", keepat!(copy(x), 2:3))
println(invperm(CuArray([2, 3, 1])), " ", isperm(x))
println(view(view(x, 4:-1:1), CuArray([1, 3])), " ", x', " ", view(x, 1:2:3))

# Types as functions, also those with parameters left open.
println(Complex.(x, 1), " ", CartesianIndex.(x, 2)[1:1], " ", mapreduce(Rational, +, x, x))

# An initial value decides the type of a sum of small integers.
bytes = CuArray(UInt8[1, 2])
println(sum(bytes; init=-10), " ", repr(sum(bytes)))

try
    append!(x, [1.5])
catch e
    println(nameof(typeof(e)), " ", x)
end

println(CUDA.@allocated(@views x[2:3] .+= 1), " ", x, " ", (@views x[2:3] .+= x[1:2]), " ", CuArray(2 * CUDA.I, 2, 2))

# `>` says nothing of NaN, and a sort must still keep every element.
holes = [i % 7 == 0 ? NaN : sin(i) for i in 1:20_000]
println(isequal(filter(!isnan, Array(sort(CuArray(holes); lt=(>)))), sort(filter(!isnan, holes); rev=true)))

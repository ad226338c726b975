# Functions that Base computes element by element need no scalar indexing.
using CUDA

x = CuArray([3, -8, 4, 1])
println(issorted(x), " ", issorted(sort(x; rev=true); rev=true), " ", argmax(abs, x), " ", argmin(abs, x))
println(filter!(>(1), copy(x)), " ", deleteat!(copy(x), [1, 3]), " ", keepat!(copy(x), 2:3))
println(invperm(CuArray([2, 3, 1])), " ", isperm(x))
println(view(view(x, 4:-1:1), CuArray([1, 3])), " ", x', " ", view(x, 1:2:3))

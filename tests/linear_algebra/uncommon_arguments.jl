# Familiar functions, given ranges, rows, vectors of vectors and a user's own type.
using LinearAlgebra, Statistics
shown(x) = println(round.(x; digits=6))

A = [2.0 1; 0 3]
foreach(f -> shown(f(A)), (tan, sinh, cosh, tanh, cis))
shown(normalize(1:3))
shown(pinv([1.0, 2]'))
shown(cov([[1, 2], [3, 5], [4, 4]]))
shown(cov([[1, 2], [3, 5]], [[1, 0], [0, 1]]))
println((2I)^3, " ", setdiff([1, 2], [2.0]), " ", setdiff(Set([1]), [2.0]), " ", eachindex(2.5), " ", eachindex((a=1,)))

struct Field end
Base.:^(::Field, p::Real) = "power $p"
println(Field()^2, " ", "ab"^2)

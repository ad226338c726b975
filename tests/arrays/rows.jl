# A transposed vector stays a row, so its product with a vector is a number.
using LinearAlgebra

z, w = [1 + 2im, 3im], [1, 10]
println(map(x -> 2x, z') * w, " ", map(abs2, transpose(z)) * w, " ", real(z') * w, " ", imag(z') * w)
println([transpose(z) 5] * [w; 1], " ", [5 z'] * [1; w], " ", kron(z', w') * ones(Int, 4), " ", [1 2], " ", hcat())
println(filter(isodd, w'))

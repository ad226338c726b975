# Slices, views and reductions of static arrays whose size is not static give what they do for an Array.
using StaticArrays, LinearAlgebra, Statistics

cases(A, v) = (A[1:2, :], A[v .> 1, :], view(A, :, 1) .+ 1, copy(view(A, :, 2:3)), sum(view(A, :, 1:2); dims=1),
    sum(A; dims=(1, 2)), mean(A; dims=[2]), size(similar(A, Bool, axes(A))), reshape(1:9, axes(A)),
    map(i -> v[i], eachindex(v)), map(sum, eachcol(A)), cumsum(v; dims=1), accumulate(+, v; dims=2, init=1))

A, v = [1 2 3; 4 5 6; 7 8 10], [1, 2, 3]
println(cases(SMatrix{3,3}(A), SVector{3}(v)) == cases(A, v), " ", cases(MMatrix{3,3}(A), MVector{3}(v)) == cases(A, v))
println(try mul!(zeros(MMatrix{2,3}), ones(SMatrix{3,3}), ones(SMatrix{3,2})) catch e typeof(e) end)

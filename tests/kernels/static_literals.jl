# `SA[...]` has a method of its own, which a kernel's vector literals must not hide.
using CUDA, StaticArrays

function literals!(out)
    i = threadIdx().x
    out[i] = sum(SA[1.0, i]) + SA_F32[1 2; 3 i][2, 2] + Float64[i, 10][2]
    return
end

out = CUDA.zeros(Float64, 3)
@cuda threads=3 literals!(out)
println(Array(out))

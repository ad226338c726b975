# The reflection and profiling macros see the kernels that an expression launches.
using CUDA

triple!(a) = (a[threadIdx().x] *= 3; nothing)
a = CUDA.ones(Int, 2)

io = IOBuffer()
@device_code_llvm io=io @cuda threads=2 triple!(a)
println(occursin("KILN_KERNEL", String(take!(io))), " ", Array(a))
@device_code_typed io=io @cuda launch=false triple!(a)
println(occursin("mul_int", String(take!(io))))
println(try @device_code_warntype 1 + 1 catch e e.msg end)

results = CUDA.@profile for _ in 1:3
    @cuda threads=2 triple!(a)
    Array(a)
end
println(unique(first.(results.activities)), " ", occursin(r" 3 .*triple!", sprint(show, results)))
println(CUDA.@elapsed(@cuda threads=2 triple!(a)) >= 0, " ", CUDA.@timed(copy(a)).gpu_bytes)
println(try CuTexture(a) catch e e.msg end)

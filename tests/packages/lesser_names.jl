# Small packages, and names that programs reach through CUDA and Base.
using CUDA, CUDA.CUSPARSE, GPUArrays, InteractiveUtils, LoopVectorization, Markdown, Random, SparseArrays

a = CuArray([3f0, 4f0])
println(CUDA.dot(a, a), " ", CUDA.norm(a), " ", CUDA.mean(a), " ", Array(CUDA.scan!(+, similar(a), a; dims=1)))
println(a' isa AnyGPUArray, " ", [1] isa AnyGPUArray, " ", GPUArrays.@allowscalar a[2])
rng = CURAND.RNG(CURAND.CURAND_RNG_PSEUDO_PHILOX4_32_10)
println(Array(rand!(Random.seed!(rng, 1), similar(a))) == Array(rand!(Random.seed!(rng, 1), similar(a))))
for make in (() -> sprand(2, 2, 0.5), () -> CuSparseMatrixCSR([1 0; 0 1]))
    println(try make() catch e; e.msg end)
end

function product(A, x)
    y = zeros(size(A, 1))
    @turbo for i in axes(A, 1), j in indices((A, x), (2, 1))
        y[i] += A[i, j] * x[j]
    end
    @tturbo for i in eachindex(y)
        y[i] += 1
    end
    return y
end
println(product([1 2; 3 4], [1, 1]), md"a *note*")

function swap!(a)
    p = reinterpret(Core.LLVMPtr{NTuple{2,VecElement{Float32}},AS.Global}, pointer(a))
    unsafe_store!(p, reverse(unsafe_load(p)))
    return
end
@cuda swap!(a)
println(Array(a), Base.@ntuple(2, i -> i), Base.udiv_int(Int8(-2), Int8(2)), Base._ind2sub((2, 3), 4))

half(x; by=2) = x / by
println((@code_typed half(1)).second, " ", (@code_typed half(1; by=2f0)).second, " ", (@code_typed sin.([1]) .+ 1).second)
println(occursin("Float64", sprint(code_warntype, half, (Int,))), " ", occursin("double", sprint(code_llvm, half, Tuple{Int})))
println(try code_warntype(half, (String, Int)) catch e; e.msg end)

# Every kind of index, for reading and writing.
include("files/cases.jl")
cube() = collect(reshape(1:24, 2, 3, 4))
assigned(A, x, I...) = (A[I...] = x; A)
const T = cube()
@cases begin
    T[2, 3, 4, 1]
    T[2, 3]
    T[:]
    T[:, :, 1, 1]
    T[1, :, :, :]
    T[[1 2; 2 1], 1, 2:3]
    T[fill(1), 2, 3]
    T[CartesianIndex(1, 2), :]
    T[[CartesianIndex(1, 1), CartesianIndex(2, 3)], 4]
    T[[true false true; false true false], 2]
    T[trues(2, 2), 2]
    T[T .> 20]
    T[vec(T) .> 20]
    T[trues(3)]
    T[CartesianIndices((1:2, 2:3, 4:4))]
    T[Any[1, 2]]
    T[Int[], 1, 1]
    T[[]]
    T[UInt8[1, 24]]
    T[0x01:0x03]
    T[24:-11:1]
    T[1.0]
    T[true]
    T[[1.0]]
    T[[0]]
    T[1, 1, 5:4]
    T[]
    fill(3)[]
    [4][]
    (1:10)[[2, 5]]
    (1:3)[[true, false, true]]
    (1:3)[:]
    (1:3)[2, 1]
    (1:3)[CartesianIndex(2)]
    (1:3)[:, :]
    assigned(zeros(Int, 2, 2), 1:4, :, :)
    assigned(zeros(Int, 2, 2), [1 2], :, 1)
    assigned(zeros(Int, 2, 3), ones(3, 2), :, :)
    assigned(zeros(Int, 2, 2), [1, 2], [true false; false true])
    assigned(zeros(Int, 2), 1.5, 1)
    assigned(zeros(Int, 2), 1, 1:2)
    (v = [1, 2, 3]; v[[3, 2, 1]] = v; v)
    (p = [2, 3, 1]; p[p] = [3, 1, 2]; p)
    LinearIndices((2, 3))
    LinearIndices((0:1, 4:5))[2, 2]
    LinearIndices(T)[:, 2, 3]
    CartesianIndices((2, 2))[:]
    CartesianIndices((1:2:5, 3:-1:2))
    CartesianIndices(())
    CartesianIndices((2, 2)) .+ CartesianIndex(1, 1)
    reverse(CartesianIndices((2, 2)))
    CartesianIndex(1, 2):CartesianIndex(2, 2)
    CartesianIndex((1, CartesianIndex(2, 3)))
    nextind(zeros(2, 2), CartesianIndex(2, 1))
    prevind(zeros(2, 2), CartesianIndex(1, 2))
    isassigned(Vector{String}(undef, 2), 1)
    isassigned(view(Matrix{Any}(undef, 2, 2), :, 1), 1)
    length(copy(Vector{String}(undef, 2))[1:2])
    get(T, (1, 2, 9), 0)
    eachindex(view(T, 1:1, :, 1))
    eachindex([1], [1, 2])
    Matrix{Union{Missing,Int}}(missing, 1, 2)
    Array{Int8}(undef, Int32(0), 0x02)
    zeros(-1)
    Vector{Float32}(1:2)
    convert(Matrix{Float64}, [1 2])
    (v = [1.5, 2.5]; GC.@preserve v copy(unsafe_wrap(Array, pointer(v, 2), 1)))
end

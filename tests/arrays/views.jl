# Views, reshapes, reinterpretation and transposes share their parent's memory.
include("files/cases.jl")
grid() = collect(reshape(1:12, 3, 4))
const A = grid()
@cases begin
    view(A, 2, :)
    view(A, 2:3, 2:2:4)[3]
    view(view(A, 2:3, :), 2, [4, 1])
    view(view(A, [1 2; 3 4]), :, 2)
    view(view(A, 2:3, 2:3), 2:3)
    view(A, 1, 1)
    view(A, A .> 10)
    view(A, :, :, 1)
    view(A, 4, :)
    view(1:10, 2:3)
    IndexStyle(view(A, :, 2:3)), IndexStyle(view(A, 1:2, :)), IndexStyle(view(A, 2, 1:2:3))
    strides(view(A, 3:-1:1, 1:2:3)), strides(A'), strides(PermutedDimsArray(A, (2, 1)))
    unsafe_load(pointer(view(A, 2:3, 2:3), 3))
    view(A, :, 1) isa StridedVector, view(A, [1], 1) isa StridedVector
    Base.mightalias(view(A, 1, :), view(A, 2, :)), Base.mightalias(view(A, 1, :), view(A, :, 1)), Base.mightalias(A, vec(A))
    selectdim(A, 2, 3)
    @view A[end, begin:end-1]
    @views A[A[1, 1]:end, end]
    (B = grid(); @views B[1, :] += B[2, :]; B)
    (B = grid(); @views B[end, 2:end] .*= B[end, 1:end-1]; B)
    (B = grid(); @views @. B[:, 1] = B[:, 2] + $sum(B[:, end]); B)
    (v = collect(1:6); copyto!(v, 2, v, 1, 4))
    (v = collect(1:6); copyto!(view(v, 2:6), view(v, 1:5)); v)
    reshape(view(A, 1:2, :), :, 2)
    reshape(A, Val(3))
    reshape(A, 5, :)
    reshape(A, -3, -4)
    vec(A')
    dropdims(reshape(A, 3, 1, 4, 1); dims=(2, 4))
    dropdims(A; dims=1)
    insertdims([1, 2]; dims=(1, 3))
    reinterpret(UInt8, UInt16[0x0102, 0x0304])
    reinterpret(UInt16, view(UInt8[1, 9, 2, 9, 3, 9, 4], 1:2:7))
    (v = UInt32[0, 0]; reinterpret(UInt8, view(v, 2:-1:1))[2] = 1; v)
    reinterpret(reshape, Int, [(1, 2), (3, 4)])
    reinterpret(reshape, Complex{Int}, [1 3; 2 4])
    reinterpret(Int64, Int8[1, 2])
    permutedims(reshape(1:8, 2, 2, 2), [2, 3, 1])
    PermutedDimsArray(A, (1, 1))
    [1 + im, 2]'
    transpose([1 + im 2])
    2 * [1, 2]' - [1, 1]'
    [1, 2]'[:, 2:2]
    map(sum, eachcol(A))
    collect(eachslice(reshape(1:8, 2, 2, 2); dims=(3, 1)))[2]
    mapslices(x -> [extrema(x)...], A; dims=2)
    mapslices(sum, reshape(1:8, 2, 2, 2); dims=(1, 3))
end

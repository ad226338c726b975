# Concatenating, rearranging, and growing and shrinking vectors.
include("files/cases.jl")
const A = [1 2; 3 4]
@cases begin
    [1:2; 3.5]
    [1:2 3:4]
    ["a" 1; 2 :b]
    [A A; (1:4)']
    Float32[A [5, 6]]
    [[1, 2]' 3]
    [A;;; A]
    [1; 2;; 3; 4;;; 5; 6;; 7; 8]
    [Int[]; Int[]]
    [zeros(0, 2); A]
    vcat(trues(1), [false])
    hcat([1, 2], [1])
    hvcat(2, 1, 2, 3, 4)
    hvncat((2, 1, 2), false, 1, 2, 3, 4)
    hvncat(((2, 2), (4,)), true, 1, 2, 3, 4)
    cat([1], A; dims=(1, 2))
    cat(1, 2; dims=Val(3))
    cat(A; dims=0)
    stack([(1, 2), (3, 4)])
    stack(x -> [x, 2.5x], A)
    stack([A, A]; dims=2)
    stack([[1], [1, 2]])
    repeat(A; inner=(1, 2), outer=(2, 1))
    repeat(1:2, 1, 1, 2)
    repeat([1], 0)
    repeat([1], -1)
    reverse([1, 2, 3, 4], 2, 3)
    reverse!([1 2; 3 4]; dims=2)
    reverse!([1, 2, 3])
    reverse(A; dims=3)
    rotl90(A), rotr90(A), rot180(A), rotr90(A, -5)
    circshift(reshape(1:9, 3, 3), (1, -1))
    circshift!([1, 2, 3], 4)
    circshift(Int[], 1)
    invperm([2, 3, 1]), invperm((2, 3, 1)), isperm([1, 1]), permute!([5, 6, 7], [2, 3, 1]), invpermute!([5, 6, 7], [2, 3, 1])
    append!([1], 2:3, (4,), 5)
    (v = [1, 2]; append!(v, view(v, 2:-1:1)))
    prepend!([1], [2, 3], 4)
    deleteat!([1, 2, 3, 4], 2:3), deleteat!([1, 2, 3], [true, false, true]), keepat!([1, 2, 3], (1, 3))
    deleteat!([1, 2, 3], [2, 1])
    (v = [1, 2, 3]; (splice!(v, 2:1, [8, 9]), splice!(v, 1:3, 0), splice!(v, 2), v))
    popat!([1, 2], 3, :none)
    push!(falses(1), true, false)
    BitVector([1, 0, 1]) >> 1
    BitArray(x > 1 for x in A)
    copy!([1], [2, 3])
    copyto!(zeros(3), (1, 2))
    copyto!(zeros(1), [1, 2])
    first(1:10, 2), last([1, 2, 3], 5)
    one(A), zero(A), float(A), complex([1])
end

"""
cuBLAS's routines by name. A vector routine may be given a count, and then works on that many leading elements.
Products and solves reach cuBLAS as `mul!` and `ldiv!` do; the other routines are Kiln's own kernels.
"""
module cuBLAS

using LinearAlgebra: LinearAlgebra, BLAS, BlasFloat
using LinearAlgebra.BLAS: gemv!, gemv, gemm!, gemm, ger!, geru!, symv!, symv, hemv!, hemv, symm!, symm, hemm!, hemm,
    syrk!, syrk, herk!, herk, trmv!, trmv, trsv!, trsv, trmm, trsm!, trsm
using ..CUDA: CuArray, VendorError, Wide, cublas, on_gpu, operation_code, inner_length

const CUBLASError = VendorError

## Vectors

leading(n::Integer, x::AbstractArray) = n == length(x) ? x : view(x, 1:n)

axpy!(n::Integer, α::Number, x::AbstractArray, y::AbstractArray) =
    (BLAS.axpy!(eltype(y)(α), leading(n, x), leading(n, y)); y)
axpby!(n::Integer, α::Number, x::AbstractArray, β::Number, y::AbstractArray) =
    (BLAS.axpby!(eltype(y)(α), leading(n, x), eltype(y)(β), leading(n, y)); y)
scal!(n::Integer, α::Number, x::AbstractArray) = (BLAS.scal!(eltype(x)(α), leading(n, x)); x)
copy!(n::Integer, x::AbstractArray, y::AbstractArray) = (copyto!(leading(n, y), leading(n, x)); y)
rot!(n::Integer, x::AbstractVector, y::AbstractVector, c::Real, s::Number) =
    (LinearAlgebra.rotate!(leading(n, x), leading(n, y), c, s); (x, y))

function swap!(n::Integer, x::AbstractArray, y::AbstractArray)
    kept = copy(leading(n, x))
    copy!(n, y, x)
    return x, copy!(n, kept, y)
end

for name in (:dot, :dotc, :dotu)
    @eval $name(n::Integer, x::AbstractArray, y::AbstractArray) = BLAS.$name(leading(n, x), leading(n, y))
end

for name in (:nrm2, :asum, :iamax)
    @eval $name(x::AbstractArray) = BLAS.$name(x)
    @eval $name(n::Integer, x::AbstractArray) = BLAS.$name(leading(n, x))
end
iamin(x::AbstractArray) = isempty(x) ? 0 : findmin(BLAS.abs1, vec(x))[2]
iamin(n::Integer, x::AbstractArray) = iamin(leading(n, x))

## Matrices

function geam!(op_a::Char, op_b::Char, α::Number, A::AbstractMatrix, β::Number, B::AbstractMatrix, C::AbstractMatrix)
    a, b = BLAS.operand(op_a, A), BLAS.operand(op_b, B)
    size(a) == size(b) == size(C) ||
        throw(DimensionMismatch("cannot add sizes $(size(a)) and $(size(b)) into size $(size(C))"))
    return iszero(β) ? (C .= α .* a) : iszero(α) ? (C .= β .* b) : (C .= α .* a .+ β .* b)
end
geam(op_a::Char, op_b::Char, α::Number, A::AbstractMatrix, β::Number, B::AbstractMatrix) =
    geam!(op_a, op_b, α, A, β, B, similar(A, size(BLAS.operand(op_a, A))))

# Unlike BLAS's, this leaves B as it is.
function trmm!(side::Char, uplo::Char, op::Char, diag::Char, α::Number, A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    size(C) == size(B) || throw(DimensionMismatch("cannot store a product of size $(size(B)) in size $(size(C))"))
    return copyto!(C, trmm(side, uplo, op, diag, α, A, B))
end

gemmEx!(op_a::Char, op_b::Char, α::Number, A::AbstractVecOrMat, B::AbstractVecOrMat, β::Number, C::AbstractVecOrMat) =
    gemm!(op_a, op_b, α, A, B, β, C)

## Batches

function check_batches(counts::Int...)
    all(n -> n == counts[end], counts) || throw(DimensionMismatch("the batches have $counts members"))
    return nothing
end

function gemm_batched!(op_a::Char, op_b::Char, α::Number, As::Vector, Bs::Vector, β::Number, Cs::Vector)
    check_batches(length(As), length(Bs), length(Cs))
    foreach((A, B, C) -> gemm!(op_a, op_b, α, A, B, β, C), As, Bs, Cs)
    return Cs
end
gemm_batched(op_a::Char, op_b::Char, α::Number, As::Vector, Bs::Vector) =
    (check_batches(length(As), length(Bs)); map((A, B) -> gemm(op_a, op_b, α, A, B), As, Bs))
gemm_batched(op_a::Char, op_b::Char, As::Vector, Bs::Vector) = gemm_batched(op_a, op_b, true, As, Bs)

# A batch of one is used for every product.
member(A::AbstractArray, k::Int) = view(A, :, :, size(A, 3) == 1 ? 1 : k)
member_count(A::AbstractArray, wanted::Int) = size(A, 3) == 1 ? wanted : size(A, 3)
member_stride(A::AbstractArray) = Wide(size(A, 3) == 1 ? 0 : stride(A, 3))

function gemm_strided_batched!(op_a::Char, op_b::Char, α::Number, A::AbstractArray{T,3}, B::AbstractArray{T,3},
    β::Number, C::AbstractArray{T,3}) where {T}
    m, n, count = size(C)
    check_batches(member_count(A, count), member_count(B, count), count)
    isempty(C) && return C
    k = inner_length(A, op_a)
    shapes_agree = size(BLAS.operand(op_a, member(A, 1))) == (m, k) && size(BLAS.operand(op_b, member(B, 1))) == (k, n)
    if shapes_agree && k > 0 && T <: BlasFloat && all(X -> X isa CuArray, (A, B, C)) && on_gpu()
        cublas(Val(:gemmStridedBatched), T, operation_code(op_a), operation_code(op_b), m, n, k, Ref(T(α)), A,
            size(A, 1), member_stride(A), B, size(B, 1), member_stride(B), Ref(T(β)), C, m, member_stride(C), count)
    else
        foreach(j -> gemm!(op_a, op_b, α, member(A, j), member(B, j), β, member(C, j)), 1:count)
    end
    return C
end

function gemm_strided_batched(op_a::Char, op_b::Char, α::Number, A::AbstractArray{T,3}, B::AbstractArray{T,3}) where {T}
    C = similar(B, size(A, op_a == 'N' ? 1 : 2), size(B, op_b == 'N' ? 2 : 1), max(size(A, 3), size(B, 3)))
    return gemm_strided_batched!(op_a, op_b, α, A, B, false, C)
end
gemm_strided_batched(op_a::Char, op_b::Char, A::AbstractArray, B::AbstractArray) =
    gemm_strided_batched(op_a, op_b, true, A, B)

as_columns(X::AbstractMatrix) = reshape(X, size(X, 1), 1, size(X, 2))
gemv_strided_batched!(op::Char, α::Number, A::AbstractArray, x::AbstractMatrix, β::Number, y::AbstractMatrix) =
    (gemm_strided_batched!(op, 'N', α, A, as_columns(x), β, as_columns(y)); y)

geqrf_batched!(As::Vector) = (map(A -> LinearAlgebra.LAPACK.geqrf!(A)[2], As), As)
geqrf_batched(As::Vector) = geqrf_batched!(map(copy, As))

end

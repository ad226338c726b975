# Products of matrices and vectors.

sum_of_products(a, b) = a * b + a * b

function product_type(::Type{S}, ::Type{T}) where {S,T}
    S <: Number && T <: Number && isconcretetype(S) && isconcretetype(T) &&
        return typeof(sum_of_products(zero(S), zero(T)))
    return promote_op(sum_of_products, S, T)
end

function check_product(A::AbstractVecOrMat, B::AbstractVecOrMat)
    size(A, 2) == size(B, 1) || throw(DimensionMismatch("incompatible dimensions for matrix multiplication: \
        tried to multiply a matrix of size $(size(A)) with an array of size $(size(B))"))
    return nothing
end

mul!(C, A, B) = mul!(C, A, B, true, false)

function mul!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number, β::Number)
    check_product(A, B)
    size(C, 1) == size(A, 1) && size(C, 2) == size(B, 2) ||
        throw(DimensionMismatch("the product has size $((size(A, 1), size(B, 2))), but the result has size $(size(C))"))
    eltype(C) <: Number && iszero(α) && return iszero(β) ? fill!(C, false) : rmul!(C, β)   # even if A has a NaN
    A isa Diagonal && return scale_into!(C, A.diag, B, α, β)
    B isa Diagonal && return scale_into!(C, A, permutedims(B.diag), α, β)
    if (A isa AbstractTriangular || B isa AbstractTriangular) && (mightalias(C, A) || mightalias(C, B))
        return scale_into!(C, A * B, true, α, β)
    end
    (C === blas_operand(A)[1] || C === blas_operand(B)[1]) &&
        throw(ArgumentError("output matrix must not be aliased with input matrix"))
    A isa ThreeBands && return multiply_banded!(C, A, B, α, β)
    isempty(C) || multiply!(residence(leading_array(C, A, B)), C, A, B, α, β)
    return C
end

mul!(C::AbstractArray, x::Number, A::AbstractArray, α::Number, β::Number) = scale_into!(C, x, shaped_like(A, C), α, β)
mul!(C::AbstractArray, A::AbstractArray, x::Number, α::Number, β::Number) = scale_into!(C, shaped_like(A, C), x, α, β)
scale_into!(C, A, B, α, β) = iszero(β) ? (C .= A .* B .* α) : (C .= A .* B .* α .+ C .* β)

lmul!(A::AbstractMatrix, B::AbstractVecOrMat) = copyto!(B, A * B)
rmul!(A::AbstractMatrix, B::AbstractMatrix) = copyto!(A, A * B)

function *(A::AbstractMatrix, x::AbstractVector)
    check_product(A, x)
    A isa AdjointAbsVec{<:Number} && return dot(A.parent, x)
    A isa AdjOrTransAbsVec && return sum(vec(A) .* x)
    return mul!(similar(leading_array(x, A), product_type(eltype(A), eltype(x)), (size(A, 1),)), A, x)
end

function *(A::AbstractMatrix, B::AbstractMatrix)
    check_product(A, B)
    A isa AdjOrTransAbsVec && return flip_of(A)(flip_of(A)(B) * A.parent)
    A isa Diagonal && B isa Diagonal && return Diagonal(A.diag .* B.diag)
    C = mul!(similar(leading_array(B, A), product_type(eltype(A), eltype(B)), (size(A, 1), size(B, 2))), A, B)
    A isa AbstractTriangular && (B isa Diagonal || B isa AbstractTriangular && is_upper(A) == is_upper(B)) &&
        return same_side(A, C)
    return A isa Diagonal && B isa AbstractTriangular ? same_side(B, C) : C
end

*(D::Diagonal, A::ThreeBands) = (check_product(D, A); map_bands((x, i, _) -> D.diag[i] * x, A))
*(A::ThreeBands, D::Diagonal) = (check_product(A, D); map_bands((x, _, j) -> x * D.diag[j], A))

*(x::AbstractVector, B::AbstractMatrix) = B isa AdjOrTransAbsVec ? x .* B : reshape(x, length(x), 1) * B

# A chain is multiplied in the order that takes the fewest operations.
*(A::AbstractMatrix, B::AbstractMatrix, x::AbstractVector) = A isa AdjOrTransAbsVec ? (A * B) * x : A * (B * x)
function *(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    (m, n), (p, q) = size(A), size(C)
    return n * q * (m + p) < m * p * (n + q) ? A * (B * C) : (A * B) * C
end

function muladd(A::AbstractMatrix, y::AbstractVecOrMat, z::Union{Number,AbstractArray})
    product = A * y
    Base.Broadcast.check_broadcast_axes(axes(product), z)
    return product .+ z
end
muladd(x::AbstractVector, row::AdjOrTransAbsVec, z::Union{Number,AbstractArray}) =
    muladd(reshape(x, length(x), 1), row, z)

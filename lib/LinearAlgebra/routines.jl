# The routines that the rest of the package is built on. Each takes the arrays' residence first. Sizes have been
# checked.

# Up to this many multiplications, a loop is faster than a call to BLAS.
const SMALL_PRODUCT = 64

# C = A * B * α + C * β. A zero β ignores what C holds.
function multiply!(::Local, C::AbstractVecOrMat{T}, A::AbstractVecOrMat, B::AbstractVecOrMat, α, β) where {T}
    m, n, k = size(C, 1), size(C, 2), size(A, 2)
    worthwhile = T <: BlasFloat && m * n * k > SMALL_PRODUCT && promote_type(T, eltype(A), eltype(B)) === T
    scalars_fit = α isa Union{Real,T} && β isa Union{Real,T}
    worthwhile && scalars_fit && fits_blas(k) && suits_openblas(C) || return generic_multiply!(C, A, B, α, β)
    # Converting an operand pays only if each of its elements is used several times.
    min(m, n) > 4 || is_blas_operand(T, A) && is_blas_operand(T, B) || return generic_multiply!(C, A, B, α, β)
    a, op_a = blas_operand(as_blas_operand(T, A))
    b, op_b = blas_operand(as_blas_operand(T, B))
    if n == 1 && op_b == 'N'
        fortran(Cvoid, Val(:gemv), T, op_a, size(a, 1), size(a, 2), T(α), a, leading_dimension(a), b, 1, T(β), C, 1)
    else
        fortran(Cvoid, Val(:gemm), T, op_a, op_b, m, n, k, T(α), a, leading_dimension(a), b, leading_dimension(b),
            T(β), C, leading_dimension(C))
        # A'A must come out exactly Hermitian, or `cholesky` would refuse it.
        iszero(β) && isreal(α) && is_gram(A, B) && mirror_upper!(C, A isa Adjoint || B isa Adjoint)
    end
    return C
end
@device multiply!(::Local, C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α, β) =
    generic_multiply!(C, A, B, α, β)

is_blas_operand(::Type{T}, A) where {T} = eltype(A) === T && has_blas_layout(blas_operand(A)[1])
as_blas_operand(::Type{T}, A) where {T} = is_blas_operand(T, A) ? A : dense_copy(T, A)

is_gram(A, B) = (A isa AdjOrTrans && A.parent === B) || (B isa AdjOrTrans && B.parent === A)

function mirror_upper!(C::AbstractVecOrMat, conjugate::Bool)
    @inbounds for j in 1:size(C, 2)
        conjugate && (C[j, j] = real(C[j, j]))
        for i in (j+1):size(C, 1)
            C[i, j] = conjugate ? conj(C[j, i]) : C[j, i]
        end
    end
end

function dot_product(::Local, x::AbstractArray, y::AbstractArray)
    if x isa Array{<:BlasReal} && length(x) in 1024:typemax(BlasInt) && y isa Array{eltype(x)} && has_openblas()
        return fortran(eltype(x), Val(:dot), eltype(x), length(x), x, 1, y, 1)
    end
    return generic_dot(x, y)
end
@device dot_product(::Local, x::AbstractArray, y::AbstractArray) = generic_dot(x, y)

generic_dot(x::AbstractArray, y::AbstractArray) =
    mapreduce(k -> @inbounds(dot(x[firstindex(x)+k], y[firstindex(y)+k])), +, 0:(length(x)-1))

# B = A \ B, reading one triangle of A, and not its diagonal if `unit`.
function solve_triangular!(::Local, A::AbstractMatrix, upper::Bool, unit::Bool, B::AbstractVecOrMat{T}) where {T}
    a, op = blas_operand(A)
    T <: BlasFloat && suits_openblas(B, a) || return generic_solve_triangular!(A, upper, unit, B)
    fortran(Cvoid, Val(:trsm), T, 'L', upper == (op == 'N') ? 'U' : 'L', op, unit ? 'U' : 'N', size(B, 1), size(B, 2),
        one(T), a, leading_dimension(a), B, leading_dimension(B))
    return B
end

# Gives the row that each step swapped in, as a host vector, and the first zero pivot or 0.
function factor_lu!(::Local, A::AbstractMatrix{T}) where {T}
    T <: BlasFloat && suits_openblas(A) || return generic_lu!(A, true)
    swaps = Vector{BlasInt}(undef, minimum(size(A)))
    info = lapack(Val(:getrf), T, size(A, 1), size(A, 2), A, leading_dimension(A), swaps)
    return Vector{Int}(swaps), info
end

# Gives the first pivot that is not positive, or 0.
function factor_cholesky!(::Local, A::AbstractMatrix{T}, uplo::Char) where {T}
    T <: BlasFloat && suits_openblas(A) && return lapack(Val(:potrf), T, uplo, size(A, 1), A, leading_dimension(A))
    return generic_cholesky!(uplo == 'U' ? A : A')
end

# Leaves R and the reflectors in A, and gives the reflectors' factors.
function factor_qr!(::Local, A::AbstractMatrix{T}) where {T}
    T <: BlasFloat && suits_openblas(A) || return generic_qr!(A)
    τ = Vector{T}(undef, minimum(size(A)))
    with_workspace((work, n) -> lapack(Val(:geqrf), T, size(A, 1), size(A, 2), A, leading_dimension(A), τ, work, n), T)
    return τ
end

# B = Q * B, or Q' * B.
function apply_q!(::Local, factors::AbstractMatrix, τ::AbstractVector, adjoined::Bool, B::AbstractVecOrMat{T}) where {T}
    T <: BlasFloat && suits_openblas(B, factors, τ) || return generic_apply_q!(factors, τ, adjoined, B)
    op = !adjoined ? 'N' : T <: Real ? 'T' : 'C'
    with_workspace(T) do work, n
        lapack(Val(T <: Real ? :ormqr : :unmqr), T, 'L', op, size(B, 1), size(B, 2), length(τ), factors,
            leading_dimension(factors), τ, B, leading_dimension(B), work, n)
    end
    return B
end

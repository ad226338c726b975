# Products, solves and factorisations for any element type, in LAPACK's storage formats.

function generic_multiply!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α, β)
    if eltype(C) <: Number && isconcretetype(eltype(C)) && !(A isa AdjOrTrans)
        return multiply_by_columns!(C, A, B, α, β)
    end
    for j in 1:size(C, 2), i in 1:size(C, 1)
        total = row_times_column(eltype(C), A, i, B, j)
        scaled = α === true ? total : total * α
        @inbounds C[i, j] = iszero(β) ? scaled : scaled + C[i, j] * β
    end
    return C
end

@inline function row_times_column(::Type{T}, A, i::Int, B, j::Int) where {T}
    size(A, 2) == 0 && return zero(T)
    total = @inbounds A[i, 1] * B[1, j]
    for k in 2:size(A, 2)
        total += @inbounds A[i, k] * B[k, j]
    end
    return total
end

# Adds up multiples of A's columns, which reads memory in order.
function multiply_by_columns!(C, A, B, α, β)
    @inbounds for j in 1:size(C, 2)
        for i in 1:size(C, 1)
            C[i, j] = iszero(β) ? zero(eltype(C)) : C[i, j] * β
        end
        for k in 1:size(A, 2)
            factor = α === true ? B[k, j] : B[k, j] * α
            for i in 1:size(C, 1)
                C[i, j] += A[i, k] * factor
            end
        end
    end
    return C
end

function generic_solve_triangular!(A::AbstractMatrix, upper::Bool, unit::Bool, B::AbstractVecOrMat)
    n = size(A, 1)
    @inbounds for j in 1:size(B, 2), k in (upper ? (n:-1:1) : (1:1:n))
        x = B[k, j] = unit ? B[k, j] : A[k, k] \ B[k, j]
        for i in (upper ? (1:(k-1)) : ((k+1):n))
            B[i, j] -= A[i, k] * x
        end
    end
    return B
end

function swap_rows!(A::AbstractVecOrMat, a::Int, b::Int)
    for j in 1:size(A, 2)
        A[a, j], A[b, j] = A[b, j], A[a, j]
    end
end

# Gives the row that each step swapped in, and the first zero pivot or 0.
function generic_lu!(A::AbstractMatrix, pivoting::Bool)
    m, n = size(A)
    swaps, info = collect(1:min(m, n)), 0
    for k in 1:min(m, n)
        pivoting && (swaps[k] = argmax(i -> abs(A[i, k]), k:m))
        if iszero(A[swaps[k], k])
            info == 0 && (info = k)
            continue
        end
        swap_rows!(A, k, swaps[k])
        eliminate_below!(A, k)
    end
    return swaps, info
end

function eliminate_below!(A::AbstractMatrix, k::Int)
    m, n = size(A)
    scale = inv(A[k, k])
    @inbounds for i in (k+1):m
        A[i, k] *= scale
    end
    @inbounds for j in (k+1):n, i in (k+1):m
        A[i, j] -= A[i, k] * A[k, j]
    end
end

# Overwrites the upper triangle with U. Gives the first pivot that is not positive, or 0.
function generic_cholesky!(A::AbstractMatrix)
    for j in 1:size(A, 1), i in 1:j
        rest = A[i, j]
        for k in 1:(i-1)
            rest -= A[k, i]' * A[k, j]
        end
        i == j && !(real(rest) > 0) && return j
        A[i, j] = i == j ? sqrt(real(rest)) : A[i, i]' \ rest
    end
    return 0
end

# Turns `x` into the reflector I - τvv' that maps it onto the first axis: x[1] is the image, the rest is v below its
# leading 1.
function make_reflector!(x::AbstractVector)
    head = x[1]
    isreal(head) && iszero(view(x, 2:length(x))) && return zero(head)
    image = -copysign(norm(x), real(head))
    x[2:end] ./= head - image
    x[1] = image
    return (image - head) / image
end

function apply_reflector!(v::AbstractVector, τ::Number, B::AbstractVecOrMat)
    @inbounds for j in 1:size(B, 2)
        along = B[1, j]
        for i in 2:length(v)
            along += v[i]' * B[i, j]
        end
        along *= τ
        B[1, j] -= along
        for i in 2:length(v)
            B[i, j] -= v[i] * along
        end
    end
end

# With `order`, the longest remaining column is taken at each step, and `order` is permuted along.
function generic_qr!(A::AbstractMatrix, order::Union{Nothing,Vector{Int}}=nothing)
    m, n = size(A)
    τ = zeros(eltype(A), min(m, n))
    for k in 1:min(m, n)
        if order !== nothing
            longest = argmax(j -> norm(view(A, k:m, j)), k:n)
            swap_rows!(transpose(A), k, longest)
            swap_rows!(order, k, longest)
        end
        v = view(A, k:m, k)
        τ[k] = make_reflector!(v)
        apply_reflector!(v, τ[k]', view(A, k:m, (k+1):n))
    end
    return τ
end

function generic_apply_q!(factors::AbstractMatrix, τ::AbstractVector, adjoined::Bool, B::AbstractVecOrMat)
    m = size(factors, 1)
    for k in (adjoined ? (1:1:length(τ)) : (length(τ):-1:1))
        apply_reflector!(view(factors, k:m, k), adjoined ? τ[k]' : τ[k], view(B, k:m, :))
    end
    return B
end

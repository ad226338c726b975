# Products and triangular solves. The constants are those of cublas_api.h and library_types.h.

const CUBLAS_SIDE_LEFT = Cint(0)
const CUBLAS_DEFAULT_MATH = Cint(0)
const CUBLAS_TF32_TENSOR_OP_MATH = Cint(3)
const CUBLAS_COMPUTE_32F = Cint(68)
const CUBLAS_GEMM_DEFAULT = Cint(-1)
const CUDA_R_32F = Cint(0)
const CUDA_R_16F = Cint(2)

operation_code(op::Char) = Cint(op == 'N' ? 0 : op == 'T' ? 1 : 2)
fill_code(upper::Bool) = Cint(upper)

# Each routine has a twin whose sizes are 64 bits wide.
function cublas(name::Symbol, args...)
    context = library_context(LIBCUBLAS, :cublasCreate_v2, :cublasSetStream_v2)
    vendor_call(LIBCUBLAS, :cublasSetMathMode, context,
        PROCESS.fast_math ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH)
    timer = begin_activity(stream())
    if any(is_past_32_bits, args)
        vendor_call(LIBCUBLAS, Symbol(name, :_64), context, map(widened, args)...)
    else
        vendor_call(LIBCUBLAS, name, context, args...)
    end
    end_activity(timer, String(name))
end
cublas(name::Val, ::Type{T}, args...) where {T} = cublas(typed_name(Val(:cublas), T, name), args...)

function LinearAlgebra.multiply!(::OnDevice, C::AbstractVecOrMat{T}, A::AbstractVecOrMat, B::AbstractVecOrMat, α,
    β) where {T}
    foreach(check_on_device, (C, A, B))
    fits = size(A, 2) > 0 && promote_type(T, eltype(A), eltype(B)) === T && α isa Union{Real,T} && β isa Union{Real,T}
    if fits && on_gpu() && T <: Union{Float16,Float32} && eltype(A) === eltype(B) === Float16
        updating(c -> half_product!(c, flagged(Float16, A)..., flagged(Float16, B)..., Float32(α), Float32(β)), C)
    elseif fits && T <: BlasFloat && (on_gpu() || !is_capturing(stream()))
        updating(c -> blas_product!(c, flagged(T, A)..., flagged(T, B)..., T(α), T(β)), C)
    else
        launch_over(length(C), product_kernel!, C, A, B, α, β)
    end
    return C
end

inner_length(a, op::Char) = size(a, op == 'N' ? 2 : 1)

function blas_product!(C::StridedCuArray{T}, a, op_a::Char, b, op_b::Char, α::T, β::T) where {T}
    if !on_gpu()
        on_host((c, x, y) -> LinearAlgebra.BLAS.gemm!(op_a, op_b, α, x, a === b ? x : y, β, c), C, a, b)
    elseif size(C, 2) == 1 && op_b == 'N'
        cublas(Val(:gemv_v2), T, operation_code(op_a), size(a, 1), size(a, 2), Ref(α), a, leading_dimension(a), b, 1,
            Ref(β), C, 1)
    else
        cublas(Val(:gemm_v2), T, operation_code(op_a), operation_code(op_b), size(C, 1), size(C, 2), inner_length(a,
            op_a), Ref(α), a, leading_dimension(a), b, leading_dimension(b), Ref(β), C, leading_dimension(C))
    end
end

function half_product!(C::StridedCuArray{T}, a, op_a::Char, b, op_b::Char, α::Float32, β::Float32) where {T}
    cublas(:cublasGemmEx, operation_code(op_a), operation_code(op_b), size(C, 1), size(C, 2), inner_length(a, op_a),
        Ref(α), a, CUDA_R_16F, leading_dimension(a), b, CUDA_R_16F, leading_dimension(b),
        Ref(β), C, T === Float16 ? CUDA_R_16F : CUDA_R_32F, leading_dimension(C),
        CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT)
end

# Float16 is summed in Float32, as cuBLAS does.
summed_as(x) = x
summed_as(x::Float16) = Float32(x)

function product_kernel!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α, β)
    item = item_index()
    item <= length(C) || return
    i, j = Base.subscripts((axes(C, 1), axes(C, 2)), item)
    total = summed_as(zero(eltype(C)))
    for k in 1:size(A, 2)
        total += @inbounds summed_as(A[i, k]) * summed_as(B[k, j])
    end
    @inbounds C[i, j] = iszero(β) ? total * α : total * α + C[i, j] * β
    return
end

function LinearAlgebra.dot_product(::OnDevice, x::AbstractArray{T}, y::AbstractArray) where {T}
    foreach(check_on_device, (x, y))
    on_gpu() && T <: BlasFloat && x isa CuArray && y isa CuArray{T} && length(x) <= typemax(Cint) ||
        return mapreduce(LinearAlgebra.dot, +, x, reshape(y, size(x)))
    result = Ref(zero(T))
    cublas(Val(T <: Real ? :dot_v2 : :dotc_v2), T, length(x), x, 1, y, 1, result)
    synchronize(stream())       # reports a kernel's error, as any wait does
    return result[]
end

function LinearAlgebra.solve_triangular!(::OnDevice, A::AbstractMatrix, upper::Bool, unit::Bool,
    B::AbstractVecOrMat{T}) where {T}
    check_solvable(B)
    a, op = flagged(T, A)
    isempty(B) || updating(B) do b
        on_gpu() || return on_host((x, y) -> LinearAlgebra.solve_triangular!(Base.Local(),
            LinearAlgebra.BLAS.operand(op, x), upper, unit, y), a, b)
        cublas(Val(:trsm_v2), T, CUBLAS_SIDE_LEFT, fill_code(upper == (op == 'N')), operation_code(op), unit,
            size(b, 1), size(b, 2), Ref(one(T)), a, leading_dimension(a), b, leading_dimension(b))
    end
    return B
end

check_solvable(A::AbstractArray{T}) where {T} =
    T <: BlasFloat || throw(ArgumentError(
        "solving and factorising on the device needs Float32, Float64 or their complex types, not $T"))

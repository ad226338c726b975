# Factorisations, with the routines of cusolverDn.h.

refuse_size() = throw(ArgumentError("cuSOLVER takes matrices and work spaces of up to $(typemax(Cint)) elements"))

function cusolver(name::Val, ::Type{T}, args...) where {T}
    any(x -> x isa StridedCuArray && is_past_32_bits(leading_dimension(x) * size(x, 2)), args) && refuse_size()
    context = library_context(LIBCUSOLVER, :cusolverDnCreate, :cusolverDnSetStream)
    vendor_call(LIBCUSOLVER, typed_name(Val(:cusolverDn), T, name), context, args...)
end

# Asks the routine's `_bufferSize` how much work space it needs.
function workspace(::Val{name}, ::Type{T}, args...) where {name,T}
    count = Ref{Cint}(0)
    cusolver(Val(Symbol(name, :_bufferSize)), T, args..., count)
    count[] >= 0 || refuse_size()
    return CuVector{T}(undef, max(count[], 1))
end

# Gives the routine's `info`, which is its last argument.
function solver_info(name::Val, ::Type{T}, args...) where {T}
    status = CuVector{Cint}(undef, 1)
    timer = begin_activity(stream())
    cusolver(name, T, args..., status)
    end_activity(timer, String(typed_name(Val(:cusolverDn), T, name)))
    info = Int(Array(status)[1])
    info >= 0 || throw(ArgumentError("invalid argument #$(-info) to cuSOLVER call"))
    return info
end

# For the routines that take the arguments of their `_bufferSize`, and then the work space and its length.
function solver_with_workspace(name::Val, ::Type{T}, args...) where {T}
    work = workspace(name, T, args...)
    return solver_info(name, T, args..., work, length(work))
end

check_converged(info::Int) = info == 0 || throw(LinearAlgebra.LAPACKException(info))

# Runs `routine(a)` on a GPU, or `host_routine` on the CPU and for an empty matrix. Both change their column-major `a`.
function factorise!(routine, host_routine, A::AbstractMatrix)
    check_solvable(A)
    isempty(A) && return host_routine(Array(A))
    return updating(a -> on_gpu() ? routine(a) : on_host(host_routine, a), A)
end

to_device(a::AbstractArray) = dense_on_device(eltype(a), a)

function LinearAlgebra.factor_lu!(::OnDevice, A::AbstractMatrix{T}) where {T}
    return factorise!(a -> LinearAlgebra.factor_lu!(Base.Local(), a), A) do a
        matrix, swaps = (size(a)..., a, leading_dimension(a)), CuVector{Cint}(undef, minimum(size(a)))
        info = solver_info(Val(:getrf), T, matrix..., workspace(Val(:getrf), T, matrix...), swaps)
        return Vector{Int}(Array(swaps)), info
    end
end

function LinearAlgebra.factor_cholesky!(::OnDevice, A::AbstractMatrix{T}, uplo::Char) where {T}
    return factorise!(a -> LinearAlgebra.factor_cholesky!(Base.Local(), a, uplo), A) do a
        solver_with_workspace(Val(:potrf), T, fill_code(uplo == 'U'), size(a, 1), a, leading_dimension(a))
    end
end

function LinearAlgebra.factor_qr!(::OnDevice, A::AbstractMatrix{T}) where {T}
    return factorise!(a -> to_device(LinearAlgebra.factor_qr!(Base.Local(), a)), A) do a
        matrix, τ = (size(a)..., a, leading_dimension(a)), CuVector{T}(undef, minimum(size(a)))
        work = workspace(Val(:geqrf), T, matrix...)
        solver_info(Val(:geqrf), T, matrix..., τ, work, length(work))
        return τ
    end
end

function LinearAlgebra.apply_q!(::OnDevice, factors::AbstractMatrix, τ::AbstractVector, adjoined::Bool,
    B::AbstractVecOrMat{T}) where {T}
    check_solvable(B)
    a, t = column_major(T, factors), column_major(T, τ)
    updating(B) do b
        on_gpu() || return on_host((x, y, z) -> LinearAlgebra.apply_q!(Base.Local(), x, y, adjoined, z), a, t, b)
        op = operation_code(!adjoined ? 'N' : T <: Real ? 'T' : 'C')
        solver_with_workspace(Val(T <: Real ? :ormqr : :unmqr), T, CUBLAS_SIDE_LEFT, op, size(b, 1), size(b, 2),
            length(t), a, leading_dimension(a), t, b, leading_dimension(b))
    end
    return B
end

function LinearAlgebra.factor_svd!(::OnDevice, A::AbstractMatrix{T}, job::Char) where {T}
    m, n = size(A)
    if m < n    # cuSOLVER takes only tall matrices
        U, S, Vt = LinearAlgebra.factor_svd!(OnDevice(), copy(A'), job)
        return copy(Vt'), S, copy(U')
    end
    return factorise!(a -> map(to_device, LinearAlgebra.factor_svd!(Base.Local(), a, job)), A) do a
        LinearAlgebra.check_finite(a)
        left, right =
            CuMatrix{T}(undef, m, job == 'A' ? m : job == 'S' ? n : 0), CuMatrix{T}(undef, job == 'N' ? 0 : n, n)
        values, work = CuVector{real(T)}(undef, n), workspace(Val(:gesvd), T, m, n)
        check_converged(solver_info(Val(:gesvd), T, job, job, m, n, a, leading_dimension(a), values, left, m, right, n,
            work, length(work), similar(values)))
        return left, values, right
    end
end

function LinearAlgebra.factor_hermitian!(::OnDevice, A::AbstractMatrix{T}, uplo::Char, vectors::Bool) where {T}
    return factorise!(a -> map(to_device, LinearAlgebra.factor_hermitian!(Base.Local(), a, uplo, vectors)), A) do a
        LinearAlgebra.check_finite(a)
        values = CuVector{real(T)}(undef, size(a, 1))
        check_converged(solver_with_workspace(Val(T <: Real ? :syevd : :heevd), T, vectors, fill_code(uplo == 'U'),
            size(a, 1), a, leading_dimension(a), values))
        return values, a
    end
end

# An explicit Q has as many columns as R has rows.
CuArray(Q::LinearAlgebra.AbstractQ) = to_device(LinearAlgebra.thin(Q))
(::Type{CuMatrix})(Q::LinearAlgebra.AbstractQ) = CuArray(Q)
CuArray{T,2}(J::LinearAlgebra.UniformScaling, dims...) where {T} = copyto!(CuMatrix{T}(undef, dims...), J)
CuArray{T}(J::LinearAlgebra.UniformScaling, dims...) where {T} = CuMatrix{T}(J, dims...)
(::Union{Type{CuArray},Type{CuMatrix}})(J::LinearAlgebra.UniformScaling{T}, dims...) where {T} = CuMatrix{T}(J, dims...)

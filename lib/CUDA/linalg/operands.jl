# Putting arrays in the form that a routine takes.

on_gpu() = backend() === :cuda

function check_on_device(A::AbstractArray)
    Base.is_local(A) && !isbits(A) &&
        throw(ArgumentError(
            "cannot combine a device array with a $(typeof(A)), which is on the host: move it with `CuArray` first"))
    return nothing
end

dense_on_device(::Type{T}, A::AbstractArray) where {T} = A isa CuArray{T} ? A : copyto!(CuArray{T}(undef, size(A)), A)

is_column_major(A::AbstractVecOrMat) =
    A isa StridedCuArray && stride(A, 1) == 1 && (size(A, 2) <= 1 || stride(A, 2) >= size(A, 1))

# A itself if its columns are contiguous and its elements are of type T, or else such a copy.
function column_major(::Type{T}, A::AbstractVecOrMat) where {T}
    check_on_device(A)
    return eltype(A) === T && is_column_major(A) ? A : dense_on_device(T, A)
end

# As `column_major`, with 'N', 'T' or 'C' for a transpose that needs no copy.
function flagged(::Type{T}, A::AbstractVecOrMat) where {T}
    data, op = blas_operand(A)
    return eltype(A) === T && is_column_major(data) ? (data, op) : (column_major(T, A), 'N')
end

# Gives `f` a column-major A to change.
function updating(f, A::AbstractVecOrMat{T}) where {T}
    work = column_major(T, A)
    result = f(work)
    work === A || copyto!(A, work)
    return result
end

# On the CPU backend the device's memory is the host's.
host_alias(a::CuArray) = unsafe_wrap(Array, address_for_host(a), size(a))
host_alias(v::SubArray) = view(host_alias(parent(v)), parentindices(v)...)

on_host(f, arrays::StridedCuArray...) = GC.@preserve arrays f(map(host_alias, arrays)...)

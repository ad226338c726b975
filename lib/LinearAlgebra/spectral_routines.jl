# The routines behind `svd` and `eigen`, which like those of routines.jl take the residence first. They need LAPACK,
# and destroy A.

# LAPACK does not notice when the size of its work space overflows.
function require_lapack(what::String, A::AbstractMatrix, work_space::Int=0)
    fits_blas(size(A)..., work_space) ||
        throw(ArgumentError("$what of a $(join(size(A), '×')) matrix is too large for LAPACK's 32-bit sizes"))
    has_blas_layout(A) || throw(ArgumentError(
        "$what needs a dense matrix of Float32, Float64 or their complex types, not a $(typeof(A))"))
    require_openblas(what)
    check_finite(A)
end

# Gives U, S and Vt. `job` is 'A' for all of U and Vt, 'S' for the thin ones, or 'N' for none.
function factor_svd!(::Local, A::AbstractMatrix{T}, job::Char) where {T}
    m, n = size(A)
    k = min(m, n)
    reals = job == 'N' ? 7k : T <: Real ? k * (4k + 7) + max(m, n) : k * max(5k + 7, 2max(m, n) + 2k + 1)
    require_lapack("svd", A, min(reals, k * (6k + 7) + max(m, n)))  # a long matrix uses only the start
    U = Matrix{T}(undef, m, job == 'A' ? m : job == 'S' ? k : 0)
    Vt = Matrix{T}(undef, job == 'A' ? n : job == 'S' ? k : 0, n)
    S = Vector{real(T)}(undef, k)
    k == 0 && return copyto!(U, I), S, copyto!(Vt, I)   # LAPACK would leave them unwritten
    real_work = T <: Real ? () : (Vector{real(T)}(undef, reals),)
    with_workspace(T) do work, count
        lapack(Val(:gesdd), T, job, m, n, A, leading_dimension(A), S, U, leading_dimension(U), Vt,
            leading_dimension(Vt), work, count, real_work..., Vector{BlasInt}(undef, 8k))
    end
    return U, S, Vt
end

# Gives the eigenvalues in ascending order and, if `vectors`, the eigenvectors. It reads one triangle.
function factor_hermitian!(::Local, A::AbstractMatrix{T}, uplo::Char, vectors::Bool) where {T}
    require_lapack("eigen", A)
    n, R = size(A, 1), real(T)
    values, Z = Vector{R}(undef, n), Matrix{T}(undef, n, vectors ? n : 0)
    real_work = T <: Real ? () : (Vector{R}(undef, 24n + 1), 24n + 1)
    with_workspace(T) do work, count
        lapack(Val(T <: Real ? :syevr : :heevr), T, vectors ? 'V' : 'N', 'A', uplo, n, A, leading_dimension(A),
            zero(R), zero(R), 0, 0, -one(R), Ref{BlasInt}(0), values, Z, max(n, 1), Vector{BlasInt}(undef, 2n + 2),
            work, count, real_work..., Vector{BlasInt}(undef, 10n + 1), 10n + 1)
    end
    return values, Z
end

# The same for the eigenvalues numbered `wanted` of a real symmetric tridiagonal matrix, in time and memory that
# grow with the size of the answer. It destroys the diagonal `d` and the next one, `e`.
function factor_tridiagonal!(d::Vector{T}, e::Vector{T}, wanted::UnitRange{Int}, vectors::Bool) where {T<:BlasReal}
    n, count = length(d), length(wanted)
    checkbounds(d, wanted)
    foreach(band -> require_lapack("eigen", reshape(band, :, 1), 20n), (d, e))
    values, Z = Vector{T}(undef, n), Matrix{T}(undef, n, vectors ? count : 0)
    count > 0 && with_workspace(T) do work, room
        lapack(Val(:stevr), T, vectors ? 'V' : 'N', 'I', n, d, e, zero(T), zero(T), first(wanted), last(wanted),
            zero(T), Ref{BlasInt}(0), values, Z, n, Vector{BlasInt}(undef, 2n), work, room,
            Vector{BlasInt}(undef, 10n), 10n)
    end
    return resize!(values, count), Z
end

# Gives the eigenvalues and, if `vectors`, the right eigenvectors. They are real if they all can be.
function factor_general!(::Local, A::AbstractMatrix{T}, vectors::Bool) where {T}
    require_lapack("eigen", A)
    n = size(A, 1)
    values, imaginary, V = Vector{T}(undef, n), Vector{real(T)}(undef, 2n), Matrix{T}(undef, n, vectors ? n : 0)
    with_workspace(T) do work, count
        start = ('N', vectors ? 'V' : 'N', n, A, leading_dimension(A), values)
        T <: Real ? lapack(Val(:geev), T, start..., imaginary, V, 1, V, max(n, 1), work, count) :
        lapack(Val(:geev), T, start..., V, 1, V, max(n, 1), work, count, imaginary)
    end
    (T <: Complex || iszero(resize!(imaginary, n))) && return values, V
    return complex.(values, imaginary), vectors ? unpack_conjugates(V, imaginary) : complex(V)
end
factor_general!(place, A::AbstractMatrix, vectors::Bool) =
    throw(ArgumentError("`eigen` of a $(typeof(A)) needs a symmetric or Hermitian matrix"))

# LAPACK stores a conjugate pair of vectors as a real and an imaginary column.
function unpack_conjugates(V::Matrix, imaginary::Vector)
    Z = complex(V)
    for j in findall(>(0), imaginary)
        Z[:, j] = complex.(V[:, j], V[:, j+1])
        Z[:, j+1] = conj(Z[:, j])
    end
    return Z
end

# The parts and shapes of any matrix: diagonals, triangles, symmetry, transposes and Kronecker products.

# A plain array with the elements of A, in A's residence.
dense_copy(::Type{T}, A::AbstractArray) where {T} = copyto!(similar(A, T, size(A)), A)
dense_copy(A::AbstractArray) = dense_copy(eltype(A), A)

# Sets each element to `f(element, row, column)`.
update_by_position!(f, A::AbstractMatrix) = broadcast!(f, A, A, axes(A, 1), axes(A, 2)')

## Diagonals

diagonal_length(m::Integer, n::Integer, k::Integer) = max(0, k >= 0 ? min(m, n - k) : min(m + k, n))

diagind(m::Integer, n::Integer, k::Integer=0) =
    range(k >= 0 ? k * m + 1 : 1 - k; step=m + 1, length=diagonal_length(m, n, k))
diagind(A::AbstractMatrix, k::Integer=0) = diagind(size(A, 1), size(A, 2), k)
diagview(A::AbstractMatrix, k::Integer=0) = view(A, diagind(A, k))
diag(A::AbstractMatrix, k::Integer=0) = A[diagind(A, k)]
diag(::AbstractVector) = throw(ArgumentError("use diagm instead of diag to construct a diagonal matrix"))

diagm(v::AbstractVector) = diagm(0 => v)
diagm(m::Integer, n::Integer, v::AbstractVector) = diagm(m, n, 0 => v)

function diagm(diagonals::Pair{<:Integer,<:AbstractVector}...)
    n = maximum(d -> length(d.second) + abs(d.first), diagonals)
    return diagm(n, n, diagonals...)
end

function diagm(m::Integer, n::Integer, diagonals::Pair{<:Integer,<:AbstractVector}...)
    T = promote_type(map(d -> eltype(d.second), diagonals)...)
    A = fill!(similar(diagonals[1].second, T, (m, n)), zero(T))
    for (k, v) in diagonals
        length(v) <= diagonal_length(m, n, k) ||
            throw(DimensionMismatch("diagonal $k of a $m×$n matrix cannot hold $(length(v)) elements"))
        view(A, diagind(A, k)[1:length(v)]) .+= v
    end
    return A
end

tr(x::Number) = x
function tr(A::AbstractMatrix)
    n = checksquare(A)
    return is_local(A) && n > 0 ? sum(i -> A[i, i], 1:n) : sum(diagview(A))
end

## Triangles

triu!(A::AbstractMatrix, k::Integer=0) = update_by_position!((x, i, j) -> j - i >= k ? x : zero(x), A)
tril!(A::AbstractMatrix, k::Integer=0) = update_by_position!((x, i, j) -> j - i <= k ? x : zero(x), A)
triu(A::AbstractMatrix, k::Integer=0) = triu!(copy(A), k)
tril(A::AbstractMatrix, k::Integer=0) = tril!(copy(A), k)

function copytrito!(B::AbstractMatrix, A::AbstractMatrix, uplo::AbstractChar)
    upper = uplo_char(uplo) == 'U'
    m, n = upper ? (minimum(size(A)), size(A, 2)) : (size(A, 1), minimum(size(A)))
    part = view(B, 1:m, 1:n)
    broadcast!((b, a, i, j) -> (upper ? i <= j : i >= j) ? a : b, part, part, view(A, 1:m, 1:n), 1:m, (1:n)')
    return B
end

# Whether only the diagonals from `low` to `high` have elements that are not zero.
function isbanded(A::AbstractMatrix, low::Integer, high::Integer)
    fits(x, i, j) = low <= j - i <= high || iszero(x)
    is_local(A) && return all(I -> fits(A[I], I[1], I[2]), CartesianIndices(A))
    return all(broadcast(fits, A, axes(A, 1), axes(A, 2)'))
end

istriu(A::AbstractMatrix, k::Integer=0) = isbanded(A, k, size(A, 2))
istril(A::AbstractMatrix, k::Integer=0) = isbanded(A, -size(A, 1), k)
isdiag(A::AbstractMatrix) = isbanded(A, 0, 0)
istriu(::Number) = true
istril(::Number) = true
isdiag(::Number) = true

## Transposes

issymmetric(A::AbstractMatrix) = A == transpose(A)
ishermitian(A::AbstractMatrix) = A == A'
issymmetric(x::Number) = x == x
ishermitian(x::Number) = x == conj(x)

for (in_place, flip) in ((:transpose!, :transpose), (:adjoint!, :adjoint))
    @eval function $in_place(B::AbstractVecOrMat, A::AbstractVecOrMat)
        (size(B, 1), size(B, 2)) == (size(A, 2), size(A, 1)) ||
            throw(DimensionMismatch("cannot transpose an array of size $(size(A)) into one of size $(size(B))"))
        return copyto!(B, $flip(A))
    end
end

## Kronecker products

function kron(A::AbstractVecOrMat, B::AbstractVecOrMat)
    A isa AdjOrTransAbsVec{<:Number} && B isa AdjOrTransAbsVec{<:Number} && flip_of(A) === flip_of(B) &&
        return flip_of(A)(kron(A.parent, B.parent))
    m, n, p, q = size(A, 1), size(A, 2), size(B, 1), size(B, 2)
    blocks = reshape(A, 1, m, 1, n) .* reshape(B, p, 1, q, 1)
    return ndims(A) == ndims(B) == 1 ? vec(blocks) : reshape(blocks, m * p, n * q)
end
kron(a::Union{Number,AbstractVecOrMat}, b::Union{Number,AbstractVecOrMat}) = a * b
kron(a, b, c, rest...) = kron(kron(a, b), c, rest...)

function kron!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat)
    product = kron(A, B)
    size(C) == size(product) ||
        throw(DimensionMismatch("the Kronecker product has size $(size(product)), not $(size(C))"))
    return copyto!(C, product)
end

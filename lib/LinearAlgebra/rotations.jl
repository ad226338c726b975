# Givens rotations, and the updates of a Cholesky factor by a vector.

struct Givens{T}
    i1::Int
    i2::Int
    c::T
    s::T
end

# The rotation of rows i1 and i2 that takes (f, g) to (r, 0), and r.
function givens(f::Number, g::Number, i1::Integer, i2::Integer)
    i1 == i2 && throw(ArgumentError("Indices must be distinct."))
    f, g = promote(float(f), float(g))
    iszero(g) && return Givens(Int(i1), Int(i2), one(f), zero(f)), f
    # As in LAPACK, a real r is negative only if f is, and is the larger.
    r = hypot(f, g) * (iszero(f) ? (f isa Real ? sign(g) : one(f)) : f isa Real && abs(f) <= abs(g) ? one(f) : sign(f))
    return Givens(Int(i1), Int(i2), oftype(f, real(f / r)), conj(g / r)), r
end
givens(x::AbstractVector, i1::Integer, i2::Integer) = givens(x[i1], x[i2], i1, i2)
givens(A::AbstractMatrix, i1::Integer, i2::Integer, column::Integer) = givens(A[i1, column], A[i2, column], i1, i2)

adjoint(G::Givens) = Givens(G.i1, G.i2, G.c', -G.s)
lmul!(G::Givens, A::AbstractVecOrMat) = (rotate!(view(A, G.i1, :), view(A, G.i2, :), G.c, G.s); A)
rmul!(A::AbstractMatrix, G::Givens) = (lmul!(G', A'); A)
*(G::Givens{T}, A::AbstractVecOrMat) where {T} = lmul!(G, dense_copy(promote_type(T, eltype(A)), A))
*(A::AbstractMatrix, G::Givens{T}) where {T} = rmul!(dense_copy(promote_type(T, eltype(A)), A), G)

# Makes F the factorisation of A + sign * v * v', and overwrites v.
function update_by_vector!(F::Cholesky, v::AbstractVector, sign::Int)
    n = size(F, 1)
    check_rows(v, n)
    L = F.uplo == 'L' ? F.factors : F.factors'
    for k in 1:n
        square = abs2(L[k, k]) + sign * abs2(v[k])
        square > 0 || throw(PosDefException(k))
        c, s = sqrt(square) / real(L[k, k]), v[k] / real(L[k, k])
        L[k, k] = sqrt(square)
        for i in (k+1):n
            L[i, k] = (L[i, k] + sign * conj(s) * v[i]) / c
            v[i] = c * v[i] - s * L[i, k]
        end
    end
    return F
end

lowrankupdate!(F::Cholesky, v::AbstractVector) = update_by_vector!(F, v, 1)
lowrankdowndate!(F::Cholesky, v::AbstractVector) = update_by_vector!(F, v, -1)
lowrankupdate(F::Cholesky, v::AbstractVector) = lowrankupdate!(copy(F), dense_copy(eltype(F), v))
lowrankdowndate(F::Cholesky, v::AbstractVector) = lowrankdowndate!(copy(F), dense_copy(eltype(F), v))

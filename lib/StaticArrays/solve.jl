# Determinants, inverses and linear systems. Up to 3×3 they are formulas, which give Inf or NaN for a singular matrix.

@inline columns(A::StaticMatrix{3,3}) = (A[:, 1], A[:, 2], A[:, 3])

# A dot product that conjugates nothing.
@inline plain_dot(a::StaticVector, b::StaticVector) = sum(map(*, a, b))

@inline function LinearAlgebra.det(A::StaticMatrix{N}) where {N}
    check_square(A)
    B = float(A)
    N == 0 && return one(eltype(B))
    N == 1 && return B[1]
    N == 2 && return B[1] * B[4] - B[3] * B[2]
    N == 3 && return plain_dot(B[:, 1], cross(B[:, 2], B[:, 3]))
    return eliminate(B, SMatrix{N,0,eltype(B)}())[1]
end

@inline function inv(A::StaticMatrix{N}) where {N}
    check_square(A)
    return N <= 3 ? adjugate(float(A)) / det(A) : A \ one(A)
end

adjugate(A::StaticMatrix{0,0}) = A
adjugate(A::StaticMatrix{1,1}) = one(A)
@inline adjugate(A::StaticMatrix{2,2}) = result(A, Size(A), (A[4], -A[2], -A[3], A[1]))

@inline function adjugate(A::StaticMatrix{3,3})
    a, b, c = columns(A)
    return permutedims(hcat(cross(b, c), cross(c, a), cross(a, b)))
end

@inline function \(A::StaticMatrix{M,N}, B::StaticVecOrMat) where {M,N}
    M == size(B, 1) || throw(DimensionMismatch(LazyString("cannot solve for sizes ", size(A), " and ", size(B))))
    M == N <= 3 && return adjugate(float(A)) * B / det(A)
    shape = Size(N, tail(size(B))...)
    M == N || return reshape(SVector{prod(shape)}(Matrix(A) \ Array(B)), shape)
    T = promote_type(float(eltype(A)), eltype(B))
    return reshape(eliminate(map(x -> convert(T, x), A), map(x -> convert(T, x), hcat(B)))[2], shape)
end

@inline /(A::StaticMatrix, B::StaticMatrix) = adjoint(adjoint(B) \ adjoint(A))

# Gauss-Jordan elimination with row pivoting, on a tuple of the rows of [A B]. Gives det(A) and A \ B.
@inline function eliminate(A::StaticMatrix{N,N,T}, B::StaticMatrix{N,K,T}) where {N,K,T}
    joined = SArray(hcat(A, B))
    start = (ntuple(i -> joined[i, :], Val(N)), one(T))
    rows, determinant = afoldl(clear_column, start, ntuple(Val, Val(N))...)
    return determinant, tabulate_matrix((i, j) -> rows[i][N+j], B, Size(B))
end

@inline function clear_column((unsorted, determinant), ::Val{C}) where {C}
    N = length(unsorted)
    rows, signed = afoldl(raise_larger, (unsorted, determinant), ntuple(k -> Val((C, C + k)), Val(N - C))...)
    pivot = rows[C][C]
    unit = rows[C] / pivot
    cleared = ntuple(i -> i == C ? unit : rows[i] - rows[i][C] * unit, Val(N))
    return cleared, iszero(signed) ? signed : signed * pivot
end

# Swaps row `other` into the pivot's place if its entry in that column is larger.
@inline function raise_larger((rows, determinant), ::Val{places}) where {places}
    C, other = places
    swaps = abs(rows[other][C]) > abs(rows[C][C])
    top, bottom = ifelse(swaps, rows[other], rows[C]), ifelse(swaps, rows[C], rows[other])
    raised = ntuple(i -> i == C ? top : i == other ? bottom : rows[i], Val(length(rows)))
    return raised, ifelse(swaps, -determinant, determinant)
end

# LinearAlgebra's diagonal, symmetric and triangular matrices over static arrays.

const SDiagonal{N,T} = Diagonal{T,SVector{N,T}}
(::Type{SDiagonal})(items::Number...) = Diagonal(SVector(items))
(::Type{SDiagonal})(items::Union{Tuple,StaticVector}) = Diagonal(SVector(items))

const StaticDiagonal{N} = Diagonal{<:Any,<:StaticVector{N}}
const StaticUpper{N} = Union{UpperTriangular{<:Any,<:StaticMatrix{N,N}},UnitUpperTriangular{<:Any,<:StaticMatrix{N,N}}}
const StaticLower{N} = Union{LowerTriangular{<:Any,<:StaticMatrix{N,N}},UnitLowerTriangular{<:Any,<:StaticMatrix{N,N}}}
const StaticSymmetric{N} = Union{Symmetric{<:Any,<:StaticMatrix{N,N}},Hermitian{<:Any,<:StaticMatrix{N,N}}}
const StaticWrapped{N} = Union{StaticUpper{N},StaticLower{N},StaticSymmetric{N}}

@inline filled_in(A::StaticMatrix) = A
@inline filled_in(A::StaticWrapped) = tabulate_matrix((i, j) -> @inbounds(A[i, j]), A.data, Size(A.data))

@inline *(D::StaticDiagonal, B::StaticVecOrMat) = (check_inner(D, B); D.diag .* B)
@inline *(A::StaticMatrix, D::StaticDiagonal) = (check_inner(A, D); A .* transpose(D.diag))
@inline \(D::StaticDiagonal, B::StaticVecOrMat) = (check_inner(D, B); D.diag .\ B)
@inline inv(D::StaticDiagonal) = Diagonal(map(inv, D.diag))

@inline *(A::StaticWrapped, B::StaticVecOrMat) = filled_in(A) * B
@inline *(A::StaticMatrix, B::StaticWrapped) = A * filled_in(B)
@inline *(A::StaticWrapped, B::StaticWrapped) = filled_in(A) * filled_in(B)
@inline \(A::StaticSymmetric, B::StaticVecOrMat) = filled_in(A) \ B
@inline LinearAlgebra.det(A::StaticSymmetric) = det(filled_in(A))

@inline \(A::StaticLower{N}, B::StaticVecOrMat) where {N} = substitute(A, B, 1:N)
@inline \(A::StaticUpper{N}, B::StaticVecOrMat) where {N} = substitute(A, B, N:-1:1)

# Solves for the rows of the result in the given order, each from those before it.
@inline function substitute(A::StaticWrapped{N}, B::StaticVecOrMat, rows::AbstractRange{Int}) where {N}
    check_inner(A, B)
    X = MMatrix{N,size(B, 2),typeof(one(eltype(B)) / one(eltype(A)))}(Tuple(B))
    @inbounds for j in 1:size(B, 2), done in 1:N
        i = rows[done]
        x = X[i, j]
        for k in 1:done-1
            x -= A[i, rows[k]] * X[rows[k], j]
        end
        X[i, j] = x / A[i, i]
    end
    return result(B, Size(B), Tuple(X))
end

@inline kept_where(keeps, A::StaticMatrix) = tabulate_matrix((i, j) -> keeps(j - i) ? A[i, j] : zero(A[i, j]), A, Size(A))
@inline LinearAlgebra.triu(A::StaticMatrix, k::Integer=0) = kept_where(>=(k), A)
@inline LinearAlgebra.tril(A::StaticMatrix, k::Integer=0) = kept_where(<=(k), A)

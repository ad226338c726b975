# Products, norms and diagonals.

# `f(1) + f(2) + ... + f(N)`
@inline sum_of(f, ::Val{N}) where {N} = afoldl(+, ntuple(f, Val(N))...)

@inline function check_inner(A, B)
    size(A, 2) == size(B, 1) ||
        throw(DimensionMismatch(LazyString("cannot multiply arrays of sizes ", size(A), " and ", size(B))))
    return nothing
end

# Element (i, j) of A * B.
@inline function product_at(A, B, i::Int, j::Int)
    size(A, 2) == 0 && return zero(eltype(A)) * zero(eltype(B))
    return sum_of(k -> @inbounds(A[i+(k-1)*size(A, 1)] * B[k+(j-1)*size(B, 1)]), Val(size(A, 2)))
end

@inline function matrix_product(A, B)
    check_inner(A, B)
    return tabulate_matrix((i, j) -> product_at(A, B, i, j), A, Size(size(A, 1), size(B, 2)))
end

@inline function vector_product(A::StaticMatrix, v::AbstractVector)
    check_inner(A, v)
    return tabulate(i -> product_at(A, v, i, 1), A, Size(size(A, 1)))
end

@inline *(A::StaticMatrix, v::StaticVector) = vector_product(A, v)
@inline *(A::StaticMatrix, v::Vector) = vector_product(A, v)
@inline *(A::StaticMatrix, B::StaticMatrix) = matrix_product(A, B)
@inline *(v::StaticVector, B::StaticMatrix) = matrix_product(v, B)

for (Row, flip) in ((:Adjoint, :adjoint), (:Transpose, :transpose))
    @eval begin
        @inline *(v::StaticVector, row::$Row{<:Any,<:StaticVector}) = matrix_product(v, row)
        @inline *(row::$Row{<:Any,<:StaticVector}, B::StaticMatrix) = $flip($flip(B) * parent(row))
        @inline *(row::$Row{<:Any,<:StaticVector}, v::StaticVector) = (check_inner(row, v); product_at(row, v, 1, 1))
    end
end

@inline function LinearAlgebra.mul!(C::StaticArray, A::StaticLike, B::StaticLike)
    size(C, 1) == size(A, 1) && size(C, 2) == size(B, 2) || throw(DimensionMismatch(
        LazyString("the product of sizes ", size(A), " and ", size(B), " does not fit size ", size(C))))
    return store_items!(C, Tuple(A * B))
end

function Base.:^(A::StaticMatrix, n::Integer)
    n < 0 && return Base.power_by_squaring(inv(A), -n)
    return Base.power_by_squaring(A, n)
end

@inline function LinearAlgebra.dot(A::StaticArray, B::StaticArray)
    check_same_size(vec(A), vec(B))
    isempty(A) && return dot(zero(eltype(A)), zero(eltype(B)))
    return afoldl(+, map(dot, Tuple(A), Tuple(B))...)
end

@inline function LinearAlgebra.cross(a::StaticVector{3}, b::StaticVector{3})
    return result(a, Size(3), (a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1]))
end
@inline LinearAlgebra.cross(a::StaticVector{2}, b::StaticVector{2}) = a[1] * b[2] - a[2] * b[1]

@inline function Base.kron(A::StaticVecOrMat, B::StaticVecOrMat)
    p, q = size(B, 1), size(B, 2)
    K = tabulate_matrix(A, Size(size(A, 1) * p, size(A, 2) * q)) do i, j
        return A[(i-1)÷p+1, (j-1)÷q+1] * B[(i-1)%p+1, (j-1)%q+1]
    end
    return ndims(A) == ndims(B) == 1 ? vec(K) : K
end

## Norms

squared_norm(x::Number) = abs2(x)
squared_norm(A::AbstractArray) = sum(squared_norm, A)

@inline function LinearAlgebra.norm(A::StaticArray)
    length_found = sqrt(float(squared_norm(A)))
    return isempty(A) || 0 < length_found < Inf ? length_found : scaled_norm(A, length_found)
end

# For elements whose squares overflow or vanish.
function scaled_norm(A::StaticArray, direct)
    largest = oftype(direct, maximum(norm, A))
    return 0 < largest < Inf ? largest * sqrt(squared_norm(A / largest)) : largest
end

@inline function LinearAlgebra.norm(A::StaticArray, p::Real)
    T = typeof(norm(A))
    (p == 2 || isempty(A)) && return norm(A)
    p == 1 && return T(sum(norm, A))
    p == Inf && return T(maximum(norm, A))
    p == -Inf && return T(minimum(norm, A))
    p == 0 && return T(count(!iszero, A))
    return T(sum(x -> norm(x)^p, A)^inv(p))
end

@inline LinearAlgebra.normalize(A::StaticArray) = inv(norm(A)) * A
@inline LinearAlgebra.normalize(A::StaticArray, p::Real) = inv(norm(A, p)) * A

## Diagonals

function check_square(A::StaticMatrix{M,N}) where {M,N}
    M == N || throw(DimensionMismatch(LazyString("matrix is not square: dimensions are ", size(A))))
    return nothing
end

@inline function LinearAlgebra.diag(A::StaticMatrix{M,N}) where {M,N}
    return tabulate(i -> @inbounds(A[i+(i-1)*M]), A, Size(min(M, N)))
end
@inline LinearAlgebra.tr(A::StaticMatrix) = (check_square(A); sum(diag(A)))

@inline function LinearAlgebra.diagm(v::StaticVector{N}) where {N}
    return tabulate_matrix((i, j) -> i == j ? v[i] : zero(v[i]), v, Size(N, N))
end

@inline identity_for(A::StaticMatrix, scaling::UniformScaling) = (check_square(A); SMatrix{size(A)...}(scaling))

for op in (:+, :-)
    @eval @inline $op(A::StaticMatrix, scaling::UniformScaling) = $op(A, identity_for(A, scaling))
    @eval @inline $op(scaling::UniformScaling, A::StaticMatrix) = $op(identity_for(A, scaling), A)
end

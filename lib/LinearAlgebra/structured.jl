# What the square matrix types that store only some of their elements have in common.
#
# Each gives `parts(A)`, the arrays that it stores; `rebuild(A, parts...)`, a matrix of the same kind with
# other ones; and `is_stored(A, i, j)`, which is false where the structure fixes the element.

abstract type StructuredMatrix{T} <: AbstractMatrix{T} end

map_parts(f, A::StructuredMatrix) = rebuild(A, map(f, parts(A))...)

size(A::StructuredMatrix) = (n = maximum(map(part -> size(part, 1), parts(A))); (n, n))
dataids(A::StructuredMatrix) = Base.index_ids(parts(A))
similar(A::StructuredMatrix, ::Type{T}, dims::Dims) where {T} = similar(parts(A)[1], T, dims)
similar(A::StructuredMatrix, ::Type{T}) where {T} = map_parts(part -> similar(part, T), A)

# These move elements out of the structure.
Base.sort(A::StructuredMatrix; keywords...) = sort!(copyto!(similar(A, size(A)), A); keywords...)
Base.reverse(A::StructuredMatrix; dims=:) = reverse(copyto!(similar(A, size(A)), A); dims)
copy(A::StructuredMatrix) = map_parts(copy, A)
AbstractArray{T}(A::StructuredMatrix) where {T} = map_parts(part -> copy_as(T, part), A)
AbstractArray{T,2}(A::StructuredMatrix) where {T} = AbstractArray{T}(A)
conj(A::StructuredMatrix) = map_parts(conj, A)

# Whether adding and scaling the parts gives the sum and the multiple.
is_linear_in_parts(A::StructuredMatrix) = true
same_structure(A::StructuredMatrix, B::StructuredMatrix) = nameof(typeof(A)) === nameof(typeof(B))

scaled(f, A::StructuredMatrix, ::Number) = is_linear_in_parts(A) ? map_parts(f, A) : f(dense_copy(A))

-(A::StructuredMatrix) = scaled(-, A, -1)
*(x::Number, A::StructuredMatrix) = scaled(part -> x * part, A, x)
*(A::StructuredMatrix, x::Number) = scaled(part -> part * x, A, x)
/(A::StructuredMatrix, x::Number) = scaled(part -> part / x, A, x)
\(x::Number, A::StructuredMatrix) = scaled(part -> x \ part, A, x)
zero(A::StructuredMatrix) = scaled(zero, A, 0)

for op in (:+, :-)
    @eval function $op(A::StructuredMatrix, B::StructuredMatrix)
        promote_shape(A, B)
        same_structure(A, B) && is_linear_in_parts(A) || return broadcast($op, A, B)
        return rebuild(A, map($op, parts(A), parts(B))...)
    end
end

# Writing to an element that the structure fixes is allowed only if it changes nothing.
function keep_fixed_element(A::StructuredMatrix, x, i::Int, j::Int)
    x == A[i, j] ||
        throw(ArgumentError("cannot set entry ($i, $j) of a $(nameof(typeof(A))) matrix to $x: its structure fixes it"))
    return A
end

Base.replace_in_print_matrix(A::StructuredMatrix, i::Integer, j::Integer, text::AbstractString) =
    i == j || is_stored(A, i, j) ? text : Base.replace_with_centered_mark(text)

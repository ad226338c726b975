# One triangle of a square matrix, with or without its diagonal.

abstract type AbstractTriangular{T} <: StructuredMatrix{T} end

for (Name, Flipped, upper, unit) in ((:UpperTriangular, :LowerTriangular, true, false),
    (:LowerTriangular, :UpperTriangular, false, false), (:UnitUpperTriangular, :UnitLowerTriangular, true, true),
    (:UnitLowerTriangular, :UnitUpperTriangular, false, true))
    @eval begin
        struct $Name{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
            data::S
            $Name{T,S}(data) where {T,S} = (checksquare(data); new{T,S}(data))
        end
        $Name(A::AbstractMatrix) = A isa $Name ? A : $Name{eltype(A),typeof(A)}(A)
        $Name{T}(A::AbstractMatrix) where {T} = convert(AbstractMatrix{T}, $Name(A))
        is_upper(::$Name) = $upper
        is_unit(::$Name) = $unit
        rebuild(::$Name, data) = $Name(data)
        transpose(A::$Name) = $Flipped(transpose(A.data))
        adjoint(A::$Name) = $Flipped(adjoint(A.data))
        residence(::Type{$Name{T,S}}) where {T,S} = residence(S)
    end
end

parts(A::AbstractTriangular) = (A.data,)
parent(A::AbstractTriangular) = A.data
is_stored(A::AbstractTriangular, i, j) = i == j ? !is_unit(A) : (i < j) == is_upper(A)
is_linear_in_parts(A::AbstractTriangular) = !is_unit(A)

# The triangular matrix on the same side as A, with a diagonal of its own.
same_side(A::AbstractTriangular, data::AbstractMatrix) = is_upper(A) ? UpperTriangular(data) : LowerTriangular(data)
scaled(f, A::AbstractTriangular, ::Number) = same_side(A, f(is_unit(A) ? dense_copy(A) : A.data))

@inline function getindex(A::AbstractTriangular{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    return is_stored(A, i, j) ? @inbounds(A.data[i, j]) : i == j ? oneunit(T) : zero(T)
end

setindex!(A::AbstractTriangular, x, i::Int, j::Int) =
    is_stored(A, i, j) ? (A.data[i, j] = x; A) : keep_fixed_element(A, x, i, j)

triu(A::AbstractTriangular, k::Integer=0) = same_side(A, triu!(dense_copy(A), k))
tril(A::AbstractTriangular, k::Integer=0) = same_side(A, tril!(dense_copy(A), k))

function ldiv!(A::AbstractTriangular, B::AbstractVecOrMat)
    check_rows(B, size(A, 1))
    is_unit(A) || check_nonsingular(diagview(A.data))
    return solve_triangular!(residence(B), A.data, is_upper(A), is_unit(A), B)
end

inv(A::AbstractTriangular) = rebuild(A, ldiv!(A, identity_matrix(quotient_type(eltype(A), eltype(A)), A)))
det(A::AbstractTriangular) = det(Diagonal(diag(A)))
logabsdet(A::AbstractTriangular) = logabsdet(Diagonal(diag(A)))

# Symmetric and Hermitian matrices, read from one triangle of a square matrix.

for (Name, flip) in ((:Symmetric, :transpose), (:Hermitian, :adjoint))
    @eval begin
        struct $Name{T,S<:AbstractMatrix{T}} <: StructuredMatrix{T}
            data::S
            uplo::Char
        end
        function $Name(A::AbstractMatrix, uplo::Symbol=:U)
            checksquare(A)
            return A isa $Name ? A : $Name{eltype(A),typeof(A)}(A, uplo_char(uplo))
        end
        $Name{T}(A::AbstractMatrix, uplo::Symbol=:U) where {T} = convert(AbstractMatrix{T}, $Name(A, uplo))
        rebuild(A::$Name, data) = $Name(data, A.uplo)
        mirror(::$Name, x) = $flip(x)
        $flip(A::$Name) = A
        residence(::Type{$Name{T,S}}) where {T,S} = residence(S)
    end
end

const HermOrSym{T,S} = Union{Hermitian{T,S},Symmetric{T,S}}
const RealHermSymComplexHerm = Union{Hermitian,Symmetric{<:Real}}

parts(A::HermOrSym) = (A.data,)
parent(A::HermOrSym) = A.data
scaled_parts(A::Symmetric) = parts(A)
is_stored(::HermOrSym, i, j) = true
same_structure(A::HermOrSym, B::HermOrSym) = (A isa Hermitian) == (B isa Hermitian) && A.uplo == B.uplo
scaled(f, A::Hermitian, x::Number) = x isa Real ? map_parts(f, A) : f(dense_copy(A))

adjoint(A::Symmetric{<:Real}) = A
transpose(A::Hermitian{<:Real}) = A
issymmetric(::Union{Symmetric,Hermitian{<:Real}}) = true
ishermitian(::RealHermSymComplexHerm) = true

@inline function getindex(A::HermOrSym{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    i == j && A isa Hermitian && return convert(T, real(@inbounds A.data[i, i]))
    return @inbounds i == j || (i < j) == (A.uplo == 'U') ? A.data[i, j] : mirror(A, A.data[j, i])
end

function setindex!(A::HermOrSym, x, i::Int, j::Int)
    i == j || throw(ArgumentError("Cannot set a non-diagonal index in a $(nameof(typeof(A))) matrix"))
    x == mirror(A, x) || throw(ArgumentError("Cannot set a diagonal entry in a Hermitian matrix to a nonreal value"))
    A.data[i, i] = x
    return A
end

copyto!(dest::HermOrSym, src::AbstractMatrix) =
    src == mirror(dest, src) ? (copyto!(dest.data, src); dest) :
        throw(ArgumentError("the source lacks the symmetry of the destination"))
Base.copymutable(A::HermOrSym) = dense_copy(A)
triu(A::HermOrSym, k::Integer=0) = triu!(dense_copy(A), k)
tril(A::HermOrSym, k::Integer=0) = tril!(dense_copy(A), k)
inv(A::HermOrSym) = rebuild(A, inv(dense_copy(A)))
one(A::HermOrSym) = rebuild(A, one(A.data))

# Rounding leaves a computed matrix nearly Hermitian, which is not enough for `cholesky` and `eigen`.
exactly_hermitian(A::AbstractMatrix) = dense_copy(Hermitian(A))

hermitianpart(A::AbstractMatrix, uplo::Symbol=:U) = Hermitian((A + A') / 2, uplo)

# Matrices with nothing beyond the diagonals next to the main one.

abstract type ThreeBands{T} <: StructuredMatrix{T} end

struct Tridiagonal{T,V<:AbstractVector{T}} <: ThreeBands{T}
    dl::V
    d::V
    du::V
    # In `Tridiagonal(e, d, e)`, setting an element of one band must not change the other.
    Tridiagonal{T,V}(dl, d, du) where {T,V} =
        new{T,V}(checked_band(dl, d), d, checked_band(mightalias(dl, du) ? Base.copy_alike(du) : du, d))
end

struct SymTridiagonal{T,V<:AbstractVector{T}} <: ThreeBands{T}
    dv::V
    ev::V
    SymTridiagonal{T,V}(dv, ev) where {T,V} = new{T,V}(dv, length(ev) == length(dv) ? ev : checked_band(ev, dv))
end

struct Bidiagonal{T,V<:AbstractVector{T}} <: ThreeBands{T}
    dv::V
    ev::V
    uplo::Char
    Bidiagonal{T,V}(dv, ev, uplo) where {T,V} = new{T,V}(dv, checked_band(ev, dv), uplo_char(uplo))
end

function checked_band(band::AbstractVector, main::AbstractVector)
    length(band) == max(length(main) - 1, 0) ||
        throw(ArgumentError("a diagonal next to one of length $(length(main)) cannot have length $(length(band))"))
    return band
end

# The vectors as they are if they have one type, or else as dense vectors of their common element type.
function alike(vectors::AbstractVector...)
    all(v -> typeof(v) === typeof(vectors[1]), vectors) && return vectors
    return map(v -> dense_copy(promote_type(map(eltype, vectors)...), v), vectors)
end

Tridiagonal(dl::AbstractVector, d::AbstractVector, du::AbstractVector) =
    (v = alike(dl, d, du); Tridiagonal{eltype(v[1]),typeof(v[1])}(v...))
SymTridiagonal(dv::AbstractVector, ev::AbstractVector) =
    (v = alike(dv, ev); SymTridiagonal{eltype(v[1]),typeof(v[1])}(v...))
Bidiagonal(dv::AbstractVector, ev::AbstractVector, uplo::Union{Symbol,Char}) =
    (v = alike(dv, ev); Bidiagonal{eltype(v[1]),typeof(v[1])}(v..., uplo))

Tridiagonal(A::AbstractMatrix) = Tridiagonal(diag(A, -1), diag(A), diag(A, 1))
Bidiagonal(A::AbstractMatrix, uplo::Symbol) = Bidiagonal(diag(A), diag(A, uplo === :U ? 1 : -1), uplo)
function SymTridiagonal(A::AbstractMatrix)
    diag(A, 1) == diag(A, -1) || throw(ArgumentError("matrix is not symmetric; cannot convert to SymTridiagonal"))
    return SymTridiagonal(diag(A), diag(A, 1))
end

for Name in (:Tridiagonal, :SymTridiagonal, :Bidiagonal)
    @eval $Name{T}(arguments...) where {T} = convert(AbstractMatrix{T}, $Name(arguments...))
end

parts(A::Tridiagonal) = (A.dl, A.d, A.du)
parts(A::Union{SymTridiagonal,Bidiagonal}) = (A.dv, A.ev)
rebuild(::Tridiagonal, dl, d, du) = Tridiagonal(dl, d, du)
rebuild(::SymTridiagonal, dv, ev) = SymTridiagonal(dv, ev)
rebuild(A::Bidiagonal, dv, ev) = Bidiagonal(dv, ev, A.uplo)
same_structure(A::Bidiagonal, B::Bidiagonal) = A.uplo == B.uplo
same_structure(A::SymTridiagonal, B::SymTridiagonal) = length(A.ev) == length(B.ev)
scaled_parts(A::ThreeBands) = parts(A)

is_stored(::ThreeBands, i, j) = abs(i - j) <= 1
is_stored(A::Bidiagonal, i, j) = i == j || j - i == (A.uplo == 'U' ? 1 : -1)
band(A::Tridiagonal, k::Int) = k < 0 ? A.dl : k == 0 ? A.d : A.du
band(A::Union{SymTridiagonal,Bidiagonal}, k::Int) = k == 0 ? A.dv : A.ev

@inline function getindex(A::ThreeBands{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    return is_stored(A, i, j) ? @inbounds(band(A, j - i)[min(i, j)]) : zero(T)
end

function setindex!(A::ThreeBands, x, i::Int, j::Int)
    checkbounds(A, i, j)
    is_stored(A, i, j) && (i == j || !(A isa SymTridiagonal)) || return keep_fixed_element(A, x, i, j)
    band(A, j - i)[min(i, j)] = x
    return A
end

transpose(A::Tridiagonal) = Tridiagonal(A.du, A.d, A.dl)
transpose(A::SymTridiagonal) = A
transpose(A::Bidiagonal) = Bidiagonal(A.dv, A.ev, A.uplo == 'U' ? 'L' : 'U')
adjoint(A::ThreeBands) = conj(transpose(A))

one(A::SymTridiagonal{T}) where {T} = SymTridiagonal(fill(one(T), length(A.dv)), fill(zero(T), length(A.ev)))
triu(A::SymTridiagonal, k::Integer=0) = triu!(Tridiagonal(A), k)
tril(A::SymTridiagonal, k::Integer=0) = tril!(Tridiagonal(A), k)

# The matrix of `f(element, row, column)` on the bands of A.
function map_bands(f, A::ThreeBands)
    diagonal(k) = [f(A[i, i+k], i, i + k) for i in max(1, 1 - k):(size(A, 1)-max(k, 0))]
    A isa Bidiagonal && return Bidiagonal(diagonal(0), diagonal(A.uplo == 'U' ? 1 : -1), A.uplo)
    return Tridiagonal(diagonal(-1), diagonal(0), diagonal(1))
end

function show(io::IO, A::ThreeBands)
    arguments = A isa Bidiagonal ? (parts(A)..., Symbol(A.uplo)) : parts(A)
    print(io, nameof(typeof(A)), '(', join(map(x -> repr(x; context=io), arguments), ", "), ')')
end

function multiply_banded!(C::AbstractVecOrMat, A::ThreeBands, B::AbstractVecOrMat, α, β)
    n = size(A, 1)
    @inbounds for j in 1:size(B, 2), i in 1:n
        total = A[i, i] * B[i, j]
        i > 1 && (total = A[i, i-1] * B[i-1, j] + total)
        i < n && (total += A[i, i+1] * B[i+1, j])
        C[i, j] = iszero(β) ? total * α : total * α + C[i, j] * β
    end
    return C
end

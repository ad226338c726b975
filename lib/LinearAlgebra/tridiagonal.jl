# Matrices with nothing beyond the diagonals next to the main one.

abstract type ThreeBands{T} <: StructuredMatrix{T} end

struct Tridiagonal{T,V<:AbstractVector{T}} <: ThreeBands{T}
    dl::V
    d::V
    du::V
    Tridiagonal{T,V}(dl, d, du) where {T,V} = new{T,V}(checked_band(dl, d), d, checked_band(du, d))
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

parts(A::Tridiagonal) = (A.dl, A.d, A.du)
parts(A::Union{SymTridiagonal,Bidiagonal}) = (A.dv, A.ev)
rebuild(::Tridiagonal, dl, d, du) = Tridiagonal(dl, d, du)
rebuild(::SymTridiagonal, dv, ev) = SymTridiagonal(dv, ev)
rebuild(A::Bidiagonal, dv, ev) = Bidiagonal(dv, ev, A.uplo)
same_structure(A::Bidiagonal, B::Bidiagonal) = A.uplo == B.uplo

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

function ldiv!(A::ThreeBands, B::AbstractVecOrMat)
    check_rows(B, size(A, 1))
    U, info = eliminate_bands!(A, B)
    info == 0 || throw(SingularException(info))
    return back_substitute!(U, B)
end

# Elimination with row exchanges, applied to B too. Gives the three elements that each row of the upper
# factor can have, and the first zero pivot or 0.
function eliminate_bands!(A::ThreeBands, B::AbstractVecOrMat)
    n, T = size(A, 1), quotient_type(eltype(A), eltype(A))
    row(i, j) = ntuple(k -> j + k - 1 <= n ? convert(T, A[i, j+k-1]) : zero(T), Val(3))
    U = Vector{NTuple{3,T}}(undef, n)
    n > 0 && (U[1] = row(1, 1))
    for k in 1:n
        below = k < n ? row(k + 1, k) : (zero(T), zero(T), zero(T))
        if abs(below[1]) > abs(U[k][1])
            U[k], below = below, U[k]
            swap_rows!(B, k, k + 1)
        end
        iszero(U[k][1]) && return U, k
        k == n && break
        factor = below[1] / U[k][1]
        U[k+1] = (below[2] - factor * U[k][2], below[3] - factor * U[k][3], zero(T))
        for j in 1:size(B, 2)
            B[k+1, j] -= factor * B[k, j]
        end
    end
    return U, 0
end

function back_substitute!(U::Vector{<:Tuple}, B::AbstractVecOrMat)
    n = length(U)
    for j in 1:size(B, 2), k in n:-1:1
        rest = B[k, j]
        k + 1 <= n && (rest -= U[k][2] * B[k+1, j])
        k + 2 <= n && (rest -= U[k][3] * B[k+2, j])
        B[k, j] = rest / U[k][1]
    end
    return B
end

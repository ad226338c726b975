# Arrays as values: comparing, hashing and elementwise arithmetic.

function ==(A::AbstractArray, B::AbstractArray)
    axes(A) == axes(B) || return false
    is_local(A) && is_local(B) && return all(i -> @inbounds(A[i] == B[i]), eachindex(A, B))
    return residence(A) === residence(B) ? all(broadcast(==, A, B)) : collect(A) == collect(B)
end

function isequal(A::AbstractArray, B::AbstractArray)
    A === B && return true
    axes(A) == axes(B) || return false
    is_local(A) && is_local(B) && return all(i -> @inbounds(isequal(A[i], B[i])), eachindex(A, B))
    return residence(A) === residence(B) ? all(broadcast(isequal, A, B)) : isequal(collect(A), collect(B))
end

# A long array is hashed by a sample, so that a huge range takes no time.
function hash(A::AbstractArray, h::UInt)
    is_local(A) || return hash(collect(A), h)
    h = hash(size(A), hash(:AbstractArray, h))
    for i in firstindex(A):max(1, length(A)>>12):lastindex(A)
        h = hash(A[i], h)
    end
    return h
end

function cmp(a::AbstractVector, b::AbstractVector)
    for k in 0:(min(length(a), length(b))-1)
        x, y = a[firstindex(a)+k], b[firstindex(b)+k]
        isequal(x, y) || return isless(x, y) ? -1 : 1
    end
    return cmp(length(a), length(b))
end
isless(a::AbstractVector, b::AbstractVector) = cmp(a, b) < 0

for op in (:+, :-)
    @eval function $op(A::AbstractArray, B::AbstractArray)
        promote_shape(A, B)
        return broadcast_preserving_zero_d($op, A, B)
    end
end
+(A::AbstractArray{T}) where {T<:Number} = T === Bool ? broadcast_preserving_zero_d(+, A) : A
-(A::AbstractArray) = broadcast_preserving_zero_d(-, A)
*(x::Number, A::AbstractArray) = broadcast_preserving_zero_d(*, x, A)
*(A::AbstractArray, x::Number) = broadcast_preserving_zero_d(*, A, x)
/(A::AbstractArray, x::Number) = broadcast_preserving_zero_d(/, A, x)
\(x::Number, A::AbstractArray) = broadcast_preserving_zero_d(\, x, A)

real(A::AbstractArray{T}) where {T} = T <: Real ? A : broadcast_preserving_zero_d(real, A)
imag(A::AbstractArray{T}) where {T} = T <: Real ? zero(A) : broadcast_preserving_zero_d(imag, A)
conj(A::AbstractArray{T}) where {T} = T <: Real ? A : broadcast_preserving_zero_d(conj, A)
conj!(A::AbstractArray{T}) where {T} = T <: Real ? A : broadcast!(conj, A, A)
reim(A::AbstractArray) = (real(A), imag(A))
isreal(A::AbstractArray{T}) where {T} = T <: Real || all(isreal, A)
iszero(A::AbstractArray) = all(iszero, A)

float(A::AbstractArray{T}) where {T} =
    isconcretetype(T) && T <: Number ? convert(AbstractArray{float(T)}, A) : map(float, A)
complex(A::AbstractArray{T}) where {T} =
    isconcretetype(T) && T <: Number ? convert(AbstractArray{complex(T)}, A) : map(complex, A)

function identity_like(A::AbstractMatrix, unit)
    size(A, 1) == size(A, 2) || throw(DimensionMismatch("multiplicative identity defined only for square matrices"))
    return broadcast!((i, j) -> i == j ? unit : zero(unit), similar(A, typeof(unit)), axes(A, 1), axes(A, 2)')
end
one(A::AbstractMatrix{T}) where {T} = identity_like(A, one(T))
oneunit(A::AbstractMatrix{T}) where {T} = identity_like(A, oneunit(T))
isone(A::AbstractMatrix) = size(A, 1) == size(A, 2) && A == one(A)

# LinearAlgebra has their methods.
function kron end
function kron! end

clamp!(A::AbstractArray, low, high) = broadcast!(x -> clamp(x, low, high), A, A)

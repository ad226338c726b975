# A multiple of the identity, of whatever size it meets.

struct UniformScaling{T<:Number}
    λ::T
end

const I = UniformScaling(true)

(J::UniformScaling)(n::Integer) = Diagonal(fill(J.λ, n))

eltype(::Type{UniformScaling{T}}) where {T} = T
ndims(::UniformScaling) = 2
getindex(J::UniformScaling, i::Integer, j::Integer) = i == j ? J.λ : zero(J.λ)
getindex(J::UniformScaling, rows::AbstractArray{<:Integer}, j::Integer) = map(i -> J[i, j], rows)
getindex(J::UniformScaling, i::Integer, columns::AbstractArray{<:Integer}) = J[columns, i]
getindex(J::UniformScaling, rows::AbstractVector{<:Integer}, columns::AbstractVector{<:Integer}) =
    [J[i, j] for i in rows, j in columns]
convert(::Type{UniformScaling{T}}, J::UniformScaling) where {T} = UniformScaling{T}(J.λ)

function show(io::IO, ::MIME"text/plain", J::UniformScaling)
    text = string(J.λ)
    print(io, typeof(J), '\n', J.λ isa Complex ? "($text)" : text, "*I")
end

for f in (:-, :+, :conj, :real, :imag, :adjoint, :transpose, :inv, :one, :oneunit, :zero, :exp, :log, :sqrt, :sin,
    :cos, :copy)
    @eval $f(J::UniformScaling) = UniformScaling($f(J.λ))
end
for f in (:iszero, :isone, :isdiag, :istriu, :istril, :issymmetric, :ishermitian)
    @eval $f(J::UniformScaling) = $f(J.λ)
end
isposdef(J::UniformScaling) = isposdef(J.λ)
opnorm(J::UniformScaling, p::Real=2) = opnorm(J.λ, p)
det(J::UniformScaling) = isone(J.λ) ||
    iszero(J.λ) ? J.λ : throw(ArgumentError("Determinant of UniformScaling is only well-defined when λ = 0 or 1."))
^(J::UniformScaling, p::Number) = UniformScaling(J.λ^p)

for op in (:+, :-, :*, :/, :\)
    @eval $op(J::UniformScaling, K::UniformScaling) = UniformScaling($op(J.λ, K.λ))
end
for op in (:+, :-)
    @eval $op(J::UniformScaling, x::Number) = $op(J.λ, x)
    @eval $op(x::Number, J::UniformScaling) = $op(x, J.λ)
end
*(x::Number, J::UniformScaling) = UniformScaling(x * J.λ)
*(J::UniformScaling, x::Number) = UniformScaling(J.λ * x)
/(J::UniformScaling, x::Number) = UniformScaling(J.λ / x)
\(x::Number, J::UniformScaling) = UniformScaling(x \ J.λ)
==(J::UniformScaling, K::UniformScaling) = J.λ == K.λ
hash(J::UniformScaling, h::UInt) = hash(J.λ, hash(:UniformScaling, h))
isapprox(J::UniformScaling, K::UniformScaling; options...) = isapprox(J.λ, K.λ; options...)

## With matrices

function +(A::AbstractMatrix, J::UniformScaling)
    checksquare(A)
    T = typeof(zero(eltype(A)) + J.λ)
    keeps_structure = A isa StructuredMatrix && is_linear_in_parts(A) && !(A isa Hermitian && !isreal(J.λ))
    B = keeps_structure ? AbstractArray{T}(A) : dense_copy(T, A)
    (B isa Diagonal ? B.diag : diagview(B)) .+= J.λ
    return B
end
+(J::UniformScaling, A::AbstractMatrix) = A + J
-(A::AbstractMatrix, J::UniformScaling) = A + (-J)
-(J::UniformScaling, A::AbstractMatrix) = -A + J

*(J::UniformScaling, A::AbstractVecOrMat) = J.λ * A
*(A::AbstractMatrix, J::UniformScaling) = A * J.λ
*(v::AbstractVector, J::UniformScaling) = reshape(v, length(v), 1) * J
\(J::UniformScaling, A::AbstractVecOrMat) = iszero(J.λ) ? throw(SingularException(1)) : J.λ \ A
/(A::AbstractMatrix, J::UniformScaling) = iszero(J.λ) ? throw(SingularException(1)) : A / J.λ
\(A::AbstractMatrix, J::UniformScaling) = inv(A) * J.λ
/(J::UniformScaling, A::AbstractMatrix) = J.λ * inv(A)
mul!(C::AbstractVecOrMat, J::UniformScaling, B::AbstractVecOrMat, α::Number, β::Number) = mul!(C, J.λ, B, α, β)
mul!(C::AbstractMatrix, A::AbstractMatrix, J::UniformScaling, α::Number, β::Number) = mul!(C, A, J.λ, α, β)
lmul!(J::UniformScaling, B::AbstractVecOrMat) = lmul!(J.λ, B)
rmul!(A::AbstractMatrix, J::UniformScaling) = rmul!(A, J.λ)

copyto!(A::AbstractMatrix, J::UniformScaling) = broadcast!((i, j) -> J[i, j], A, axes(A, 1), axes(A, 2)')
identity_matrix(::Type{T}, A::AbstractArray, dims::Dims=size(A)) where {T} = copyto!(similar(A, T, dims), I)
sized_for(J::UniformScaling, A::AbstractMatrix) = copyto!(similar(A, eltype(J), size(A)), J)

==(A::AbstractMatrix, J::UniformScaling) = size(A, 1) == size(A, 2) && A == sized_for(J, A)
==(J::UniformScaling, A::AbstractMatrix) = A == J
isapprox(J::UniformScaling, A::AbstractMatrix; options...) = isapprox(A, J; options...)
function isapprox(A::AbstractMatrix, J::UniformScaling; options...)
    checksquare(A)
    return isapprox(A, sized_for(J, A); options...)
end

for M in (:(Array{T,2}), :(Array{T}))
    @eval $M(J::UniformScaling, dims::Dims{2}) where {T} = copyto!(Matrix{T}(undef, dims), J)
    @eval $M(J::UniformScaling, m::Integer, n::Integer) where {T} = Matrix{T}(J, (Int(m), Int(n)))
end
(::Type{Matrix})(J::UniformScaling, dims...) = Matrix{eltype(J)}(J, dims...)
Array(J::UniformScaling, dims...) = Matrix(J, dims...)
Diagonal(J::UniformScaling, n::Integer) = J(n)
Diagonal{T}(J::UniformScaling, n::Integer) where {T} = Diagonal(fill(T(J.λ), n))

## In concatenations, where the neighbouring blocks give it its size

Base.block_eltype(J::UniformScaling) = eltype(J)
Base.needs_size(::UniformScaling) = true
Base.square_block(J::UniformScaling, n::Int) = Matrix(J, n, n)

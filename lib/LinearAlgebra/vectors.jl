# Inner products, and updates of vectors in place.

dot(x::Number, y::Number) = conj(x) * y

function dot(x::AbstractArray, y::AbstractArray)
    check_same_length(x, y)
    isempty(x) && return dot(zero(eltype(x)), zero(eltype(y))) + false
    return dot_product(residence(leading_array(x, y)), x, y)
end

dot(x, y) = dot(collect(x), collect(y))
dot(x, A, y) = dot(x, A * y)
const ⋅ = dot

function cross(a::AbstractVector, b::AbstractVector)
    length(a) == length(b) == 3 || throw(DimensionMismatch("cross product is only defined for vectors of length 3"))
    return [a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1]]
end
const × = cross

shaped_like(x::AbstractArray, y::AbstractArray) = (check_same_length(x, y); reshape(x, size(y)))

axpy!(α, x::AbstractArray, y::AbstractArray) = (iszero(α) ? check_same_length(x, y) : y .+= α .* shaped_like(x, y); y)
axpby!(α, x::AbstractArray, β, y::AbstractArray) =
    iszero(β) ? (y .= α .* shaped_like(x, y)) : (y .= α .* shaped_like(x, y) .+ β .* y)

rmul!(A::AbstractArray, x::Number) = (foreach(part -> part .*= x, scaled_parts(A)); A)
lmul!(x::Number, A::AbstractArray) = (foreach(part -> part .= x .* part, scaled_parts(A)); A)
rdiv!(A::AbstractArray, x::Number) = (foreach(part -> part ./= x, scaled_parts(A)); A)
ldiv!(x::Number, A::AbstractArray) = (foreach(part -> part .= x .\ part, scaled_parts(A)); A)

# The arrays that scaling must change.
scaled_parts(A::AbstractArray) = (A,)

function rotate!(x::AbstractVector, y::AbstractVector, c, s)
    check_same_length(x, y)
    turned = c .* x .+ s .* y
    y .= c .* y .- conj(s) .* x
    return copyto!(x, turned), y
end

function reflect!(x::AbstractVector, y::AbstractVector, c, s)
    rotate!(x, y, c, s)
    y .= .-y
    return x, y
end

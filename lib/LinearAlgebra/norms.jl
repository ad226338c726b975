# Norms of vectors and of operators, and approximate equality.

norm(x::Number, p::Real=2) = p == 0 ? float(abs(x) * false + !iszero(x)) : abs(float(x))
norm(::Missing, p::Real=2) = missing

function norm(items, p::Real=2)
    isempty(items) && return float(norm(zero(eltype(items))))
    p == 2 && return norm2(items)
    p == 1 && return sum(norm, items)
    p == Inf && return maximum(norm, items)
    p == -Inf && return minimum(norm, items)
    p == 0 && return sum(x -> norm(norm(x), 0), items)
    return scaled_norm(items, p)
end

norm_sqr(x::Number) = abs2(float(x))
norm_sqr(x) = norm(x)^2

# Squares of narrow floats are summed in Float64, where they cannot overflow.
wide_square(x) = norm_sqr(x)
wide_square(x::Union{Float16,Float32}) = abs2(Float64(x))
wide_square(z::Complex{<:Union{Float16,Float32}}) = abs2(ComplexF64(z))

function norm2(items)
    total = sum(wide_square, items)
    E = eltype(items)
    E <: Union{Float16,Float32,ComplexF16,ComplexF32} && isconcretetype(E) && return real(E)(sqrt(total))
    total isa AbstractFloat && (isinf(total) || total < floatmin(total) / eps(typeof(total))) &&
        return oftype(total, scaled_norm(items, 2))
    return sqrt(total)
end

# Dividing by the dominant element keeps the powers in range.
function scaled_norm(items, p::Real)
    scale = p > 0 ? maximum(norm, items) : minimum(norm, items)
    (iszero(scale) || !isfinite(scale)) && return scale
    q = oftype(scale, p)
    plain = sum(x -> norm(x)^q, items)
    isfinite(plain) && plain > sqrt(floatmin(plain)) && return plain^inv(q)
    return scale * sum(x -> (norm(x) / scale)^q, items)^inv(q)
end

opnorm(x::Number, p::Real=2) = norm(x, p)
opnorm(v::AdjOrTransAbsVec, p::Real=2) = norm(v.parent, p == Inf ? 1 : p / (p - 1))
function opnorm(A::AbstractMatrix, p::Real=2)
    p in (1, 2, Inf) || throw(ArgumentError("invalid p-norm p=$p. Valid: 1, 2, Inf"))
    isempty(A) && return norm(A)
    return maximum(p == 2 ? svdvals(A) : sum(norm, A; dims=p == 1 ? 1 : 2))
end

function normalize!(A::AbstractArray, p::Real=2)
    magnitude = norm(A, p)
    return isfinite(inv(magnitude)) ? rmul!(A, inv(magnitude)) : rdiv!(A, magnitude)
end
normalize(A::AbstractArray, p::Real=2) = normalize!(A / oneunit(norm(A, p)), p)
normalize(r::AbstractRange, p::Real=2) = normalize(collect(r), p)
normalize(x, p::Real=2) = x / norm(x, p)

promote_leaf_eltypes(x::Number) = typeof(x)
function promote_leaf_eltypes(items::Union{AbstractArray,Tuple})
    T = eltype(items)
    return T <: Number && isconcretetype(T) ? T : mapreduce(promote_leaf_eltypes, promote_type, items; init=Bool)
end

function isapprox(x::AbstractArray, y::AbstractArray; atol::Real=0, nans::Bool=false, norm::Function=norm,
    rtol::Real=Base.rtoldefault(promote_leaf_eltypes(x), promote_leaf_eltypes(y), atol))
    residence(x) === residence(y) || x isa AbstractRange || y isa AbstractRange ||
        return isapprox(collect(x), collect(y); atol, rtol, nans, norm)
    distance = norm(x - y)
    isfinite(distance) && return distance <= (iszero(rtol) ? atol : max(atol, rtol * max(norm(x), norm(y))))
    return all(broadcast((a, b) -> isapprox(a, b; atol, rtol, nans), x, y))
end

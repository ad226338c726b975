# Equality within a tolerance.

rtoldefault(::Type{T}) where {T<:AbstractFloat} = sqrt(eps(T))
rtoldefault(::Type{<:Real}) = 0

# `x` and `y` are numbers or their types. An absolute tolerance turns the relative one off.
function rtoldefault(x::Union{T,Type{T}}, y::Union{S,Type{S}}, atol::Real) where {T<:Number,S<:Number}
    rtol = max(rtoldefault(real(T)), rtoldefault(real(S)))
    return atol > 0 ? zero(rtol) : rtol
end

function isapprox(x::Number, y::Number; atol::Real=0, rtol::Real=rtoldefault(x, y, atol), nans::Bool=false,
                  norm::Function=abs)
    x == y && return true
    isfinite(x) && isfinite(y) || return nans && isnan(x) && isnan(y)
    return norm(gap_between(x, y)) <= max(atol, rtol * max(norm(x), norm(y)))
end

# The difference of two integers may wrap, or not fit their type.
gap_between(x::Number, y::Number) = x - y
gap_between(x::Integer, y::Integer) = (gap = x < y ? y - x : x - y; gap isa BitSigned ? unsigned(gap) : gap)

isapprox(y; keywords...) = x -> isapprox(x, y; keywords...)
isapprox(::Missing, y; keywords...) = missing
isapprox(x, ::Missing; keywords...) = missing
isapprox(::Missing, ::Missing; keywords...) = missing

const ≈ = isapprox
≉(x, y; keywords...) = !isapprox(x, y; keywords...)

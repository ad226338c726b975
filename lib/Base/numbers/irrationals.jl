# Constants that take on the precision of the float that they meet.

abstract type AbstractIrrational <: Real end
struct Irrational{name} <: AbstractIrrational end

# Defines the constant `name`. Kiln has no BigFloat, so an exact definition, if there is one, goes unused.
macro irrational(name::Symbol, value, exact=nothing)
    T, double = Irrational{name}, Float64(Core.eval(__module__, value))
    return esc(:(const $name = $T(); $(GlobalRef(Base, :irrational_value))(::$T) = $double; $name))
end

for (name, value) in ((:π, 3.141592653589793), (:ℯ, 2.718281828459045), (:γ, 0.5772156649015329),
                      (:φ, 1.618033988749895), (:catalan, 0.915965594177219))
    @eval irrational_value(::Irrational{$(QuoteNode(name))}) = $value
end

# Whether the constant is above its nearest Float64.
is_above_double(::AbstractIrrational) = true
is_above_double(::Union{Irrational{:γ},Irrational{:φ}}) = false

const π = Irrational{:π}()
const pi = π
const ℯ = Irrational{:ℯ}()

Float64(x::Irrational) = irrational_value(x)
Float32(x::AbstractIrrational) = Float32(Float64(x))
Float16(x::AbstractIrrational) = Float16(Float64(x))
AbstractFloat(x::AbstractIrrational) = Float64(x)
float(::Type{<:AbstractIrrational}) = Float64

promote_rule(::Type{<:AbstractIrrational}, ::Type{<:AbstractIrrational}) = Float64
function promote_rule(::Type{<:AbstractIrrational}, ::Type{T}) where {T<:Real}
    return T <: Union{Float16,Float32} ? T : promote_type(Float64, T)
end
promote_rule(::Type{Bool}, ::Type{<:AbstractIrrational}) = Float64

(-)(x::AbstractIrrational) = -Float64(x)
for op in (:+, :-, :*, :/, :^)
    @eval $op(x::AbstractIrrational, y::AbstractIrrational) = $op(Float64(x), Float64(y))
end
for op in (:+, :-, :*, :/)
    @eval $op(x::AbstractIrrational, y::T) where {T<:NativeFloat} = $op(T(x), y)
    @eval $op(x::T, y::AbstractIrrational) where {T<:NativeFloat} = $op(x, T(y))
end
(^)(x::AbstractIrrational, n::Integer) = Float64(x)^n
(*)(x::Bool, y::AbstractIrrational) = x ? Float64(y) : 0.0

(==)(x::AbstractIrrational, y::AbstractIrrational) = x === y
(==)(::AbstractIrrational, ::Real) = false
(==)(::Real, ::AbstractIrrational) = false
(<)(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) < Float64(y)
(<)(x::AbstractIrrational, y::Real) = is_above_double(x) ? Float64(x) < y : Float64(x) <= y
(<)(x::Real, y::AbstractIrrational) = is_above_double(y) ? x <= Float64(y) : x < Float64(y)
(<=)(x::AbstractIrrational, y::AbstractIrrational) = x === y || x < y
(<=)(x::AbstractIrrational, y::Real) = x < y
(<=)(x::Real, y::AbstractIrrational) = x < y

zero(::Type{<:AbstractIrrational}) = false
one(::Type{<:AbstractIrrational}) = true
isfinite(::AbstractIrrational) = true
isinteger(::AbstractIrrational) = false
iszero(::AbstractIrrational) = false
isone(::AbstractIrrational) = false
sign(x::AbstractIrrational) = sign(Float64(x))
inv(x::AbstractIrrational) = 1 / Float64(x)
widen(::Type{T}) where {T<:Irrational} = T

for T in (Number, Integer, AbstractIrrational)
    @eval (^)(::Irrational{:ℯ}, x::$T) = exp(x)
end
literal_pow(::typeof(^), ::Irrational{:ℯ}, ::Val{n}) where {n} = exp(n)
log(::Irrational{:ℯ}) = 1
log(::Irrational{:ℯ}, x::Number) = log(x)
sin(::Irrational{:π}) = 0.0
cos(::Irrational{:π}) = -1.0
tan(::Irrational{:π}) = 0.0

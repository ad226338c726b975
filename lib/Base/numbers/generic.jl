# What every number type gets from a few operators of its own, and how different types meet through promotion.

(::Type{T})(x::T) where {T<:Number} = x
convert(::Type{T}, x::Number) where {T<:Number} = x isa T ? x : T(x)::T
convert(::Type{T}, x::T) where {T<:Number} = x

@noinline throw_undefined(name::String, T::Type) = error(name, " not defined for ", T)

for (op, Operand) in ((:+, Number), (:-, Number), (:*, Number), (:/, Number), (:^, Number), (:<, Real), (:<=, Real),
                      (:&, Integer), (:|, Integer), (:xor, Integer), (:rem, Real), (:mod, Real))
    @eval @inline function $op(x::T, y::S) where {T<:$Operand,S<:$Operand}
        T === S && return same_type_fallback($op, x, y)
        a, b = promote(x, y)
        return $op(a, b)
    end
end

# What an operator does when a type has no method of its own for it.
same_type_fallback(op, x, y) = throw_undefined(string(nameof(op)), typeof(x))
same_type_fallback(::typeof(<=), x, y) = (x < y) | (x == y)

@inline function (==)(x::T, y::S) where {T<:Number,S<:Number}
    T === S && return x === y
    a, b = promote(x, y)
    return a == b
end

@inline function min(x::T, y::S) where {T<:Real,S<:Real}
    return T === S ? Core.ifelse(y < x, y, x) : min(promote(x, y)...)
end

@inline function max(x::T, y::S) where {T<:Real,S<:Real}
    return T === S ? Core.ifelse(y < x, x, y) : max(promote(x, y)...)
end

minmax(x::Real, y::Real) = (min(x, y), max(x, y))
min(x::Real) = x
max(x::Real) = x
minmax(x::Real) = (x, x)
isless(x::Real, y::Real) = x < y

(+)(x::Number) = x
(*)(x::Number) = x
(&)(x::Integer) = x
(|)(x::Integer) = x
xor(x::Integer) = x
(\)(x::Number, y::Number) = y / x
(/)(x::Integer, y::Integer) = /(promote(float(x), float(y))...)

muladd(x, y, z) = x * y + z
muladd(x::Number, y::Number, z::Number) = muladd_promoted(promote(x, y, z)...)
muladd_promoted(x, y, z) = x * y + z
fma(x::Real, y::Real, z::Real) = fma_promoted(promote(x, y, z)...)
fma_promoted(x::T, y::T, z::T) where {T} = T <: Union{Integer,Rational} ? x * y + z : throw_undefined("fma", T)

zero(x::Number) = zero(typeof(x))
zero(::Type{T}) where {T<:Number} = convert(T, 0)

function zero(T::Type{>:Missing})
    return T === Missing ? missing : T === Any ? throw(MethodError(zero, (T,))) : zero(nonmissingtype(T))
end

one(T::Type{>:Missing}) = T === Missing ? missing : T === Any ? throw(MethodError(one, (T,))) : one(nonmissingtype(T))
one(x::Number) = one(typeof(x))
one(::Type{T}) where {T<:Number} = convert(T, 1)
oneunit(x::T) where {T} = T(one(x))
oneunit(::Type{T}) where {T} = T(one(T))
typemin(x::Real) = typemin(typeof(x))
typemax(x::Real) = typemax(typeof(x))

iszero(x) = x == zero(x)
isone(x) = x == one(x)
isinteger(::Integer) = true
isreal(::Real) = true
isnan(x::Number) = x != x
isfinite(x::Number) = iszero(x - x)
isinf(x::Number) = !isnan(x) & !isfinite(x)
isnan(::Integer) = false
isfinite(::Integer) = true
iseven(x::Number) = isreal(x) && iseven(real(x))
isodd(x::Number) = isreal(x) && isodd(real(x))
iseven(x::Real) = isinteger(x) && iszero(rem(x, 2))
isodd(x::Real) = isinteger(x) && !iszero(rem(x, 2))

signbit(x::Real) = x < zero(x)
abs(x::Real) = Core.ifelse(signbit(x), -x, x)
abs2(x::Number) = abs(x)^2
abs2(x::Real) = x * x
sign(x::Number) = iszero(x) ? x / abs(oneunit(x)) : x / abs(x)
sign(x::Real) = x < zero(x) ? oftype(one(x), -1) : x > zero(x) ? one(x) : oftype(one(x), x)
flipsign(x::Number, y::Real) = Core.ifelse(signbit(y), -x, +x)
copysign(x::Real, y::Real) = Core.ifelse(signbit(x) != signbit(y), -x, +x)
inv(x::Number) = one(x) / x

real(x::Real) = x
real(T::Type) = typeof(real(zero(T)))
real(::Type{T}) where {T<:Real} = T
imag(x::Real) = zero(x)
reim(x) = (real(x), imag(x))
conj(x::Real) = x
angle(x::Real) = atan(zero(x), x)
adjoint(x::Number) = conj(x)
transpose(x::Number) = x

float(x) = AbstractFloat(x)
float(x::AbstractFloat) = x
float(::Type{T}) where {T<:Number} = typeof(float(zero(T)))
float(::Type{T}) where {T<:AbstractFloat} = T
float(T::Type{>:Missing}) = Union{Missing,float(nonmissingtype(T))}

widen(x::Number) = convert(widen(typeof(x)), x)
widemul(x::Number, y::Number) = widen(x) * widen(y)

@inline function clamp(x::X, low::L, high::H) where {X,L,H}
    T = promote_type(X, L, H)
    return x > high ? convert(T, high) : x < low ? convert(T, low) : convert(T, x)
end
clamp(x::T, low::T, high::T) where {T<:Real} = Core.ifelse(x > high, high, Core.ifelse(x < low, low, x))
clamp(x, ::Type{T}) where {T<:Integer} = x > typemax(T) ? typemax(T) : x < typemin(T) ? typemin(T) : convert(T, x)

# A number is also a collection of one item, with no dimensions.
size(::Number) = ()
size(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : 1
axes(::Number) = ()
axes(x::Number, d::Integer) = OneTo(size(x, d))
keys(::Number) = OneTo(1)
length(::Number) = 1
ndims(::Number) = 0
ndims(::Type{<:Number}) = 0
eltype(::Type{T}) where {T<:Number} = T
IteratorSize(::Type{<:Number}) = HasShape{0}()
firstindex(::Number) = 1
firstindex(x::Number, d::Integer) = size(x, d)
lastindex(::Number) = 1
lastindex(x::Number, d::Integer) = size(x, d)
iterate(x::Number) = (x, nothing)
iterate(::Number, _) = nothing
isempty(::Number) = false
first(x::Number) = x
last(x::Number) = x
copy(x::Number) = x
in(x::Number, y::Number) = x == y
map(f, x::Number, others::Number...) = f(x, others...)
getindex(x::Number) = x
get(x::Number, i::Integer, default) = isone(i) ? x : default

@inline function getindex(x::Number, indices::Integer...)
    @boundscheck all(isone, indices) || throw(BoundsError(x, indices))
    return x
end

# Absent values: `nothing` and `Some`, and `missing`, which spreads through arithmetic and logic.

isnothing(x) = x === nothing
ismissing(x) = x === missing

# `T` without the member `S`.
@foldable function without_member(T, S::Type)
    T isa UnionAll && unwrap_unionall(T) isa Union && return UnionAll(T.var, without_member(T.body, S))
    T isa Union && return Union{without_member(T.a, S),without_member(T.b, S)}
    return T === S ? Union{} : T
end

nonmissingtype(::Type{T}) where {T} = without_member(T, Missing)
nonnothingtype(::Type{T}) where {T} = without_member(T, Nothing)

@foldable present_type(T::Type) = without_member(without_member(T, Nothing), Missing)
@foldable absent_type(T::Type) = Union{Nothing <: T ? Nothing : Union{},Missing <: T ? Missing : Union{}}

# A value converts to Union{T,Nothing} or Union{T,Missing} as it does to T.
for Absent in (Nothing, Missing, Union{Nothing,Missing})
    @eval convert(::Type{T}, x::T) where {T>:$Absent} = x
    @eval function convert(::Type{T}, x) where {T>:$Absent}
        (present_type(T) === Union{} || present_type(T) === T) && throw(MethodError(convert, (T, x)))
        return convert(present_type(T), x)
    end
end

# The common type of two types, of which at least one admits `nothing` or `missing`.
function promote_optional(::Type{T}, ::Type{S}) where {T,S}
    (T === Any || S === Any) && return Any
    return Union{promote_type(present_type(T), present_type(S)),absent_type(T),absent_type(S)}
end

struct Some{T}
    value::T
end
Some(::Type{T}) where {T} = Some{Type{T}}(T)
convert(::Type{Some{T}}, x::Some) where {T} = Some{T}(x.value)
convert(::Type{Some{T}}, x::Some{T}) where {T} = x

notnothing(x) = x === nothing ? throw(ArgumentError("nothing passed to notnothing")) : x

something() = throw(ArgumentError("No value arguments present"))
something(::Nothing, others...) = something(others...)
something(x::Some, others...) = x.value
something(x, others...) = x

coalesce() = missing
coalesce(::Missing, others...) = coalesce(others...)
coalesce(x, others...) = x

# Evaluates `candidates` in turn until one is not `absent`.
function first_present(candidates::Tuple, absent)
    result = absent
    for candidate in reverse(candidates)
        result = :(let value = $(esc(candidate)); value === $absent ? $result : value end)
    end
    return result
end

macro something(candidates...)
    return :(something($(first_present(candidates, nothing))))
end

macro coalesce(candidates...)
    return first_present(candidates, missing)
end

for op in (:(==), :<, :min, :max)
    @eval $op(::Missing, ::Missing) = missing
    @eval $op(::Missing, _) = missing
    @eval $op(_, ::Missing) = missing
end

for op in (:+, :-, :*, :/, :^, :div, :rem, :mod, :fld, :cld, :atan)
    @eval $op(::Missing, ::Missing) = missing
    @eval $op(::Missing, ::Number) = missing
    @eval $op(::Number, ::Missing) = missing
end

for f in (:!, :~, :+, :-, :*, :&, :|, :xor, :zero, :one, :oneunit, :abs, :abs2, :sign, :real, :imag, :conj, :inv,
          :float, :sqrt, :cbrt, :exp, :exp2, :exp10, :expm1, :log, :log2, :log10, :log1p, :sin, :cos, :tan, :asin,
          :acos, :atan, :sinh, :cosh, :tanh, :asinh, :acosh, :atanh, :iseven, :isodd, :iszero, :isone, :isinteger,
          :isreal, :isfinite, :isinf, :isnan, :ispow2, :sinpi, :cospi, :adjoint, :transpose)
    @eval $f(::Missing) = missing
end

clamp(::Missing, low, high) = missing

isequal(::Missing, ::Missing) = true
isequal(::Missing, _) = false
isequal(_, ::Missing) = false
isless(::Missing, ::Missing) = false
isless(::Missing, _) = false
isless(_, ::Missing) = true
isunordered(::Missing) = true

(&)(::Missing, ::Missing) = missing
(&)(::Missing, x::Integer) = x === false ? false : missing
(&)(x::Integer, ::Missing) = missing & x
(|)(::Missing, ::Missing) = missing
(|)(::Missing, x::Integer) = x === true ? true : missing
(|)(x::Integer, ::Missing) = missing | x
xor(::Missing, ::Union{Missing,Integer}) = missing
xor(::Integer, ::Missing) = missing
(*)(::Missing, ::Union{AbstractString,AbstractChar}) = missing
(*)(::Union{AbstractString,AbstractChar}, ::Missing) = missing

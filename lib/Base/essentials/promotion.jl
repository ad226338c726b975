# Finding a common type, and converting values to it.

promote_rule(::Type, ::Type) = Union{}

promote_type() = Union{}
promote_type(::Type{T}) where {T} = T
promote_type(T, S, U, others...) = promote_types(T, S, U, others...)

function promote_type(::Type{T}, ::Type{S}) where {T,S}
    (T === S || S === Union{}) && return T
    T === Union{} && return S
    forward, backward = promote_rule(T, S), promote_rule(S, T)
    forward === Union{} && return backward === Union{} ? promote_without_rule(T, S) : backward
    (backward === Union{} || backward === forward) && return forward
    (forward === T && backward === S || forward === S && backward === T) && throw_conflicting_rules(T, S)
    return promote_type(forward, backward)
end

function throw_conflicting_rules(T, S)
    throw(ArgumentError(LazyString("the two promote_rule methods for ", T, " and ", S, " disagree")))
end

@foldable function promote_types(types...)
    result = Union{}
    for T in types
        result = promote_type(result, T)
    end
    return result
end

promote_typeof(x) = typeof(x)
promote_typeof(x, y) = promote_type(typeof(x), typeof(y))
function promote_typeof(x, y, z, others...)
    nfields(others) > 16 && return promote_typeof_many((x, y, z, others...))
    return promote_type(promote_typeof(x, y), promote_typeof(z, others...))
end

function promote_typeof_many(items::Tuple)
    result = Union{}
    for x in items
        result = promote_type(result, typeof(x))
    end
    return result
end

promote() = ()
promote(x) = (x,)
promote(x::T, y::T) where {T} = (x, y)

@inline function promote(x::T, y::S) where {T,S}
    R = promote_type(T, S)
    a, b = convert(R, x), convert(R, y)
    typeof(a) === T && typeof(b) === S && throw_unchanged((x, y))
    return (a, b)
end

@inline function promote(x, y, z, others...)
    items = (x, y, z, others...)
    promoted = convert_each(promote_typeof(items...), items)
    typeof(promoted) === typeof(items) && !(items isa Tuple{Vararg{typeof(x)}}) && throw_unchanged(items)
    return promoted
end

convert_each(::Type{T}, items::Tuple) where {T} = map(x -> convert(T, x), items)

# Without this error, a method that promotes and calls itself would never end.
@noinline function throw_unchanged(items::Tuple)
    error("promotion of types ", join(map(typeof, items), ", ", " and "), " failed to change any arguments")
end

# The type that `f` gives for these argument types, as far as inference knows.
promote_op(f, types::Type...) = Core.return_type(f, Tuple{types...})

function promote_without_rule(::Type{T}, ::Type{S}) where {T,S}
    Nothing <: Union{T,S} || Missing <: Union{T,S} || return typejoin(T, S)
    return promote_optional(T, S)
end

# Symbols and types in a kernel's arguments. Neither is plain bits, so each travels as a type's parameter, and the
# kernel is compiled for it.

const Freezable = Union{Symbol,Type}

struct Frozen{Value} end

has_fixed_fields(T::Type) = isconcretetype(T) && !ismutabletype(T)

# Whether a value of type T holds a `Wanted` in its immutable fields, however deep.
holds(Wanted::Type, T::Type) = T <: Wanted || (has_fixed_fields(T) && any(field -> holds(Wanted, field), fieldtypes(T)))

# The compiler itself knows a type that is an argument, or an argument's field that is declared as `Type{T}`.
function must_freeze(Argument::Type)
    Argument === Symbol && return true
    return has_fixed_fields(Argument) && any(field -> !Base.isType(field) && holds(Freezable, field), fieldtypes(Argument))
end

@generated needs_freezing(call::Tuple) = any(must_freeze, fieldtypes(call))

@generated function twin_of(x, fields...)
    return Expr(:call, Core.new, Core.twin_type(x, fields...), Any[:(getfield(fields, $i)) for i in eachindex(fields)]...)
end

# `x` with `change` applied to each `Wanted` in it.
@generated function replace_each(change, ::Type{Wanted}, x) where {Wanted}
    inline = Expr(:meta, :inline)
    x <: Wanted && return :($inline; change(x))
    holds(Wanted, x) || return :($inline; x)
    fields = Any[:(replace_each(change, Wanted, getfield(x, $i))) for i in 1:fieldcount(x)]
    x <: Tuple && return :($inline; ($(fields...),))
    return x <: NamedTuple ? :($inline; NamedTuple{$(fieldnames(x))}(($(fields...),))) : :($inline; twin_of(x, $(fields...)))
end

freeze(value::Freezable) = Frozen{value}()
thaw(::Frozen{Value}) where {Value} = Value

# src/jit/kernel.c knows this name, and leaves it out of messages.
@generated function call_thawed(call...)
    return Expr(:call, Any[:(replace_each(thaw, Frozen, getfield(call, $i))) for i in eachindex(call)]...)
end

# The call that is launched in place of `call`.
@inline frozen(call::Tuple) = needs_freezing(call) ? (call_thawed, replace_each(freeze, Freezable, call)...) : call

# Symbols as kernel arguments. A symbol is no plain bits, so it travels in a type, and the kernel is compiled for it.

struct Frozen{Name} end

# Whether a value of type T holds a `Wanted` in its immutable fields, however deep.
function holds(::Type{Wanted}, ::Type{T}) where {Wanted,T}
    T <: Wanted && return true
    return isconcretetype(T) && !ismutabletype(T) && any(field -> holds(Wanted, field), fieldtypes(T))
end

# `x` with `change` applied to each `Wanted` in it.
@generated function replace_each(change, ::Type{Wanted}, x) where {Wanted}
    inline = Expr(:meta, :inline)
    x <: Wanted && return :($inline; change(x))
    holds(Wanted, x) || return :($inline; x)
    fields = Expr(:tuple, Any[:(replace_each(change, Wanted, getfield(x, $i))) for i in 1:fieldcount(x)]...)
    x <: Tuple && return :($inline; $fields)
    return x <: NamedTuple ? :($inline; NamedTuple{$(fieldnames(x))}($fields)) : :($inline; Adapt.with_fields(x, $fields))
end

@generated holds_symbol(x) = holds(Symbol, x)

freeze(name::Symbol) = Frozen{name}()
thaw(::Frozen{Name}) where {Name} = Name

@generated function with_symbols(call...)
    return Expr(:call, Any[:(replace_each(thaw, Frozen, getfield(call, $i))) for i in eachindex(call)]...)
end

# The call that is launched in place of `call`.
@inline without_symbols(call::Tuple) = holds_symbol(call) ? (with_symbols, replace_each(freeze, Symbol, call)...) : call

"Moves values between variables and the properties of an object, or the entries of a dictionary."
module UnPack

using Base: isexpr

export @unpack, @pack!

@inline unpack(x, ::Val{name}) where {name} = getproperty(x, name)
@inline unpack(x::AbstractDict{Symbol}, ::Val{name}) where {name} = x[name]
@inline unpack(x::AbstractDict{<:AbstractString}, ::Val{name}) where {name} = x[string(name)]

@inline pack!(x, ::Val{name}, value) where {name} = setproperty!(x, name, value)
@inline pack!(x::AbstractDict{Symbol}, ::Val{name}, value) where {name} = (x[name] = value)
@inline pack!(x::AbstractDict{<:AbstractString}, ::Val{name}, value) where {name} = (x[string(name)] = value)

function variable_names(ex)
    names = isexpr(ex, :tuple) ? ex.args : Any[ex]
    all(name -> name isa Symbol, names) || throw(ArgumentError("expected names of variables, as in `a, b`; got `$ex`"))
    return names
end

"""
    @unpack a, b = x

Assign `x.a` to `a` and `x.b` to `b`.
"""
macro unpack(ex)
    isexpr(ex, :(=), 2) || throw(ArgumentError("@unpack needs the form `a, b = x`"))
    reads = [:($(esc(name)) = unpack(source, $(Val(name)))) for name in variable_names(ex.args[1])]
    return Expr(:block, :(local source = $(esc(ex.args[2]))), reads..., :source)
end

"""
    @pack! x = a, b

Assign `a` to `x.a` and `b` to `x.b`.
"""
macro pack!(ex)
    isexpr(ex, :(=), 2) || throw(ArgumentError("@pack! needs the form `x = a, b`"))
    writes = [:(pack!(target, $(Val(name)), $(esc(name)))) for name in variable_names(ex.args[2])]
    return Expr(:block, :(local target = $(esc(ex.args[1]))), writes..., esc(ex.args[2]))
end

end

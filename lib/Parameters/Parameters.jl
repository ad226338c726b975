"Structs with default values and keyword constructors."
module Parameters

import UnPack
using UnPack: @unpack, @pack!, unpack, pack!
using Base: isexpr

export @with_kw, @with_kw_noshow, @unpack, @pack!, @consts, reconstruct, type2dict

include("with_kw.jl")

"The fields of `x`, by name."
type2dict(x) = Dict{Symbol,Any}(name => getproperty(x, name) for name in propertynames(x))

"""
    reconstruct([T,] x; changes...)
    reconstruct([T,] x, changes)

A value like `x`, but for the given fields.
"""
reconstruct(x, changes=(); more...) = reconstruct(Base.typename(typeof(x)).wrapper, x, changes; more...)
reconstruct(::Type{T}, x; changes...) where {T} = reconstruct(T, x, changes)

function reconstruct(::Type{T}, x, changes; more...) where {T}
    given = merge(merge((;), changes), values(more))
    unknown = setdiff(keys(given), fieldnames(T))
    isempty(unknown) || error("Fields $(collect(unknown)) not in type $T")
    fields = map(name -> haskey(given, name) ? given[name] : getfield(x, name), fieldnames(T))
    return T <: NamedTuple ? NamedTuple{fieldnames(T)}(fields) : T(fields...)
end

reconstruct(x::NamedTuple{Names}, changes=(); more...) where {Names} = reconstruct(NamedTuple{Names}, x, changes; more...)

function show_fields(io::IO, x)
    T = typeof(x)
    if get(io, :compact, false) || get(io, :typeinfo, nothing) == T
        return Base.show_default(IOContext(io, :limit => true), x)
    end
    dump(IOContext(io, :limit => true), x; maxdepth=1)
end

"Make each assignment in a block `const`."
macro consts(block)
    isexpr(block, :block) || throw(ArgumentError("@consts needs a `begin` block"))
    return esc(Expr(:block, (isexpr(line, :(=)) ? Expr(:const, line) : line for line in block.args)...))
end

end

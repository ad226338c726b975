# @enum: a primitive type with named values.

function instances end

module Enums

using Base: bitcast, isexpr
import Base: Integer, Symbol, cconvert, hash, isless, print, read, show, write

export Enum, @enum

abstract type Enum{T<:Integer} end

function enum_names end  # in the order of `instances`

namemap(E::Type{<:Enum}) = Dict(map(Integer, instances(E)) .=> enum_names(E))
basetype(::Type{<:Enum{T}}) where {T} = T
Integer(x::Enum{T}) where {T<:Integer} = bitcast(T, x)
(::Type{T})(x::Enum) where {T<:Integer} = T(Integer(x))
cconvert(::Type{T}, x::Enum) where {T<:Integer} = T(x)
isless(a::E, b::E) where {E<:Enum} = Integer(a) < Integer(b)
hash(x::Enum, seed::UInt) = hash(Integer(x), hash(nameof(typeof(x)), seed))
write(io::IO, x::Enum) = write(io, Integer(x))
read(io::IO, ::Type{E}) where {E<:Enum} = E(read(io, basetype(E)))
Broadcast.broadcastable(x::Enum) = Ref(x)

function Symbol(x::Enum)
    at = findfirst(==(x), instances(typeof(x)))
    return at === nothing ? Symbol("<invalid #", Integer(x), '>') : enum_names(typeof(x))[at]
end

print(io::IO, x::Enum) = print(io, Symbol(x))

function show(io::IO, x::Enum)
    name, home, viewer = Symbol(x), parentmodule(typeof(x)), get(io, :module, Main)
    is_visible = viewer !== nothing && isdefined(viewer, name) && getglobal(viewer, name) === x
    is_visible || get(io, :compact, false) || print(io, home, '.')
    print(io, name)
end

function show(io::IO, ::MIME"text/plain", x::Enum)
    print(io, x, "::")
    show(IOContext(io, :compact => true), typeof(x))
    print(io, " = ", repr(Integer(x)))
end

function show(io::IO, ::MIME"text/plain", E::Type{<:Enum})
    isconcretetype(E) || return show(io, E)
    print(io, "Enum ", E, ':')
    for x in instances(E)
        print(io, '\n', Symbol(x), " = ", repr(Integer(x)))
    end
end

@noinline throw_invalid_enum(name::Symbol, value) = throw(ArgumentError(string("invalid value for Enum ", name, ": ", value)))

function enum_members(mod::Module, name::Symbol, T::Type, items)
    names, values = Symbol[], T[]
    for item in items
        item isa LineNumberNode && continue
        member = isexpr(item, (:(=), :kw), 2) ? item.args[1] : item
        member isa Symbol || throw(ArgumentError("invalid argument for Enum $name: $item"))
        if member === item && !isempty(values) && values[end] == typemax(T)
            throw(ArgumentError("overflow in value \"$member\" of Enum $name"))
        end
        value = member !== item ? Core.eval(mod, item.args[2]) : isempty(values) ? zero(T) : values[end] + one(T)
        value isa Integer || throw(ArgumentError("invalid value for Enum $name, $item; values must be integers"))
        member in names && throw(ArgumentError("name \"$member\" in Enum $name is not unique"))
        value in values && throw(ArgumentError("values for Enum $name are not unique"))
        push!(names, member)
        push!(values, value)
    end
    isempty(names) && throw(ArgumentError("no arguments given for Enum $name"))
    return names, values
end

macro enum(header, items...)
    name, T = isexpr(header, :(::), 2) ? (header.args[1], Core.eval(__module__, header.args[2])) : (header, Int32)
    name isa Symbol || throw(ArgumentError("invalid type expression for enum $header"))
    T isa DataType && T <: Integer && isbitstype(T) || throw(ArgumentError("the base type of Enum $name must be a primitive integer type"))
    names, values = enum_members(__module__, name, T, length(items) == 1 && isexpr(items[1], :block) ? items[1].args : items)
    E = esc(name)
    lowest, highest = minimum(values), maximum(values)
    has_no_gaps = highest % UInt128 - lowest % UInt128 == length(values) - 1
    is_member = has_no_gaps ? :($lowest <= x <= $highest) : :(x in $((values...,)))
    constants = Any[:(const $(esc(member)) = bitcast($E, $value)) for (member, value) in zip(names, values)]
    definitions = quote
        primitive type $E <: Enum{$T} $(8 * sizeof(T)) end
        $E(x::Integer) = $is_member ? bitcast($E, convert($T, x)) : throw_invalid_enum($(QuoteNode(name)), x)
        $(constants...)
        Base.typemin(::Type{$E}) = bitcast($E, $lowest)
        Base.typemax(::Type{$E}) = bitcast($E, $highest)
        Base.instances(::Type{$E}) = ($(map(esc, names)...),)
        Enums.enum_names(::Type{$E}) = $((names...,))
        nothing
    end
    return Expr(:toplevel, definitions.args...)
end

end

using .Enums: Enum, @enum

# Fields, conversion and identity: what lowering assumes of every value.

getproperty(x, name::Symbol) = getfield(x, name)
getproperty(x::Module, name::Symbol) = getglobal(x, name)
getproperty(x::Tuple, index::Int) = getfield(x, index)

function setproperty!(x, name::Symbol, value)
    T = fieldtype(typeof(x), name)
    return setfield!(x, name, value isa T ? value : convert(T, value))
end
setproperty!(x::Module, name::Symbol, value) = setglobal!(x, name, value)

convert(::Type{T}, x::T) where {T} = x
convert(::Type{Any}, x) = x
oftype(x, y) = y isa typeof(x) ? y : convert(typeof(x), y)

identity(x) = x
ifelse(condition::Bool, x, y) = Core.ifelse(condition, x, y)

(!)(x::Bool) = not_int(x)
(!==)(x, y) = not_int(x === y)
(==)(x, y) = x === y
(!=)(x, y) = !(x == y)
(>)(x, y) = y < x
(>=)(x, y) = y <= x
(>:)(a, b) = b <: a

Nothing() = nothing
Core.Box() = Core.new(Core.Box)
Core.Box(contents) = Core.new(Core.Box, contents)

struct Val{x} end
Val(x) = Val{x}()

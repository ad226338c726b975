# The style of a broadcast comes from its arguments' types, and chooses the container and the loop.

abstract type BroadcastStyle end
abstract type AbstractArrayStyle{N} <: BroadcastStyle end

struct Unknown <: BroadcastStyle end
struct Style{T} <: BroadcastStyle end
struct DefaultArrayStyle{N} <: AbstractArrayStyle{N} end
struct ArrayStyle{A<:AbstractArray} <: AbstractArrayStyle{Any} end
struct ArrayConflict <: AbstractArrayStyle{Any} end

const DefaultVectorStyle = DefaultArrayStyle{1}
const DefaultMatrixStyle = DefaultArrayStyle{2}

DefaultArrayStyle(::Val{N}) where {N} = DefaultArrayStyle{N}()
DefaultArrayStyle{M}(::Val{N}) where {M,N} = DefaultArrayStyle{N}()
ArrayStyle{A}(::Val) where {A} = ArrayStyle{A}()

array_style(::Local, ::Val{N}) where {N} = DefaultArrayStyle{N}()

BroadcastStyle(::Type{T}) where {T} = array_style(residence(T), Val(ndims(T)))
BroadcastStyle(::Type{<:Union{Number,Ref,AbstractChar}}) = DefaultArrayStyle{0}()
BroadcastStyle(::Type{<:Tuple}) = Style{Tuple}()

# Packages add rules for pairs of styles, in either order. `usual_style` decides where they have none.
BroadcastStyle(::BroadcastStyle, ::BroadcastStyle) = Unknown()

result_style(style::BroadcastStyle) = style
result_style(a::DefaultArrayStyle{M}, b::DefaultArrayStyle{N}) where {M,N} = M >= N ? a : b
function result_style(a::BroadcastStyle, b::BroadcastStyle)
    forward, backward = BroadcastStyle(a, b), BroadcastStyle(b, a)
    forward isa Unknown && return backward isa Unknown ? usual_style(a, b) : backward
    backward isa Unknown || typeof(backward) === typeof(forward) ||
        error("conflicting broadcast rules defined: $a and $b give $forward in one order and $backward in the other")
    return forward
end

function usual_style(a::BroadcastStyle, b::BroadcastStyle)
    (typeof(a) === typeof(b) || b isa Union{Unknown,DefaultArrayStyle{0}}) && return a
    a isa Union{Unknown,DefaultArrayStyle{0}} && return b
    a isa Style{Tuple} && b isa AbstractArrayStyle && return b isa AbstractArrayStyle{0} ? a : b
    b isa Style{Tuple} && a isa AbstractArrayStyle && return a isa AbstractArrayStyle{0} ? b : a
    return a isa AbstractArrayStyle && b isa AbstractArrayStyle ? joined_array_style(a, b) : Unknown()
end

function joined_array_style(a::AbstractArrayStyle{M}, b::AbstractArrayStyle{N}) where {M,N}
    a isa DefaultArrayStyle && return joined_array_style(b, a)
    b isa DefaultArrayStyle && return M === Any || M >= N ? a : typeof(a)(Val(N))
    (M === Any || N === Any || !same_family(typeof(a), typeof(b))) && return ArrayConflict()
    return M >= N ? a : b
end

@foldable same_family(A::Type, B::Type) = nameof(A) === nameof(B) && parentmodule(A) === parentmodule(B)

combine_styles() = DefaultArrayStyle{0}()
combine_styles(x) = BroadcastStyle(typeof(x))
combine_styles(x, y) = result_style(combine_styles(x), combine_styles(y))
combine_styles(x, y, rest...) = result_style(combine_styles(x), combine_styles(y, rest...))

## What counts as a scalar

const ScalarValue =
    Union{Symbol,AbstractString,Function,UndefInitializer,Nothing,Missing,Val,Ptr,Pair,IO,CartesianIndex,Module}

broadcastable(x::ScalarValue) = Ref(x)
broadcastable(::Type{T}) where {T} = Ref{Type{T}}(T)
broadcastable(x::Union{AbstractArray,Number,AbstractChar,Tuple}) = x
broadcastable(::Union{AbstractDict,NamedTuple}) =
    throw(ArgumentError("broadcasting over dictionaries and `NamedTuple`s is reserved"))
broadcastable(x) = x isa Ref ? x : collect(x)

# Immutable stand-ins for `Ref(x)` and for a type as a function, so that a tree is plain bits if its arrays are.
struct Constant{T} <: Ref{T}
    x::T
end
struct TypeConstant{T} <: Ref{Type{T}} end
struct Constructor{T} <: Function end

getindex(c::Constant) = c.x
getindex(::TypeConstant{T}) where {T} = T
(::Constructor{T})(args...) where {T} = T(args...)

operand(x) = broadcastable(x)
operand(x::Union{Function,Val,Nothing,Missing,Symbol,Ptr,Pair,CartesianIndex,RoundingMode}) = Constant(x)
operand(::Type{T}) where {T} = TypeConstant{T}()

callable(f) = f
callable(::Type{T}) where {T} = Constructor{T}()

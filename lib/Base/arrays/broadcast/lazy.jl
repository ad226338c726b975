# The tree of a dotted expression: its shape, and the value of one of its elements.

struct Broadcasted{Style<:Union{Nothing,BroadcastStyle},Axes,F,Args<:Tuple}
    style::Style
    f::F
    args::Args
    axes::Axes      # `nothing` until `instantiate`

    function Broadcasted(style::Union{Nothing,BroadcastStyle}, f::F, args::Tuple, axes=nothing) where {F}
        g = callable(f)
        return new{typeof(style),typeof(axes),typeof(g),typeof(args)}(style, g, args, axes)
    end
end

Broadcasted(f::F, args::Tuple, axes=nothing) where {F} = Broadcasted(combine_styles(args...), f, args, axes)
Broadcasted{S}(f::F, args::Tuple, axes=nothing) where {S,F} = Broadcasted(S(), f, args, axes)
convert(::Type{Broadcasted{S}}, bc::Broadcasted) where {S} = Broadcasted{S}(bc.f, bc.args, bc.axes)

BroadcastStyle(::Type{<:Broadcasted{S}}) where {S} = S()
combine_styles(bc::Broadcasted) = bc.style
broadcastable(bc::Broadcasted) = bc

@inline function broadcasted(f::F, args...) where {F}
    operands = map(operand, args)
    return broadcasted(combine_styles(operands...), f, operands...)
end
@inline broadcasted(style::BroadcastStyle, f::F, args...) where {F} = Broadcasted(style, f, args, nothing)

broadcasted_kwsyntax(f::F, args...; kwargs...) where {F} = broadcasted((xs...) -> f(xs...; kwargs...), args...)

# `a .&& b` and `a .|| b`, which evaluate an element of `b` only if they need it.
struct AndAnd <: Function end
struct OrOr <: Function end
const andand = AndAnd()
const oror = OrOr()
(::AndAnd)(a, b) = a && b
(::OrOr)(a, b) = a || b

# A dotted operator as a value, such as `.+`.
struct BroadcastFunction{F} <: Function
    f::F
end
(op::BroadcastFunction)(args...; kwargs...) =
    materialize(isempty(kwargs) ? broadcasted(op.f, args...) : broadcasted_kwsyntax(op.f, args...; kwargs...))

## Shape

operand_axes(x) = axes(x)
operand_axes(::Union{Number,Ref,AbstractChar}) = ()

combine_axes() = ()
@inline combine_axes(x) = operand_axes(x)
@inline combine_axes(x, rest...) = broadcast_shape(operand_axes(x), combine_axes(rest...))

broadcast_shape(shape::Tuple) = shape
broadcast_shape(a::Tuple, b::Tuple, c::Tuple, rest::Tuple...) = broadcast_shape(broadcast_shape(a, b), c, rest...)
@inline function broadcast_shape(a::Tuple, b::Tuple)
    isempty(a) && return b
    isempty(b) && return a
    return (joined_axis(a[1], b[1]), broadcast_shape(tail(a), tail(b))...)
end

@inline function joined_axis(a, b)
    a == b && return b isa OneTo ? b : a
    Base.is_singleton(a) && return b
    Base.is_singleton(b) && return a
    throw(DimensionMismatch("arrays could not be broadcast to a common size: a has axes $a and b has axes $b"))
end

# Whether an array with the axes `own` can be stretched to `shape`.
stretches_to(::Tuple, ::Tuple{}) = true
@inline stretches_to(shape::Tuple, own::Tuple) =
    ((length(own[1]) == 1) | (!isempty(shape) && shape[1] == own[1])) & stretches_to(Base.later_axes(shape), tail(own))

check_broadcast_axes(shape::Tuple) = nothing
@inline function check_broadcast_axes(shape::Tuple, x, rest...)
    if x isa Broadcasted && x.axes === nothing
        check_broadcast_axes(shape, x.args...)
    else
        check_broadcast_shape(shape, operand_axes(x))
    end
    return check_broadcast_axes(shape, rest...)
end

@inline function check_broadcast_shape(shape::Tuple, own::Tuple)
    stretches_to(shape, own) || throw(DimensionMismatch(
        "array could not be broadcast to match destination: it has size $(map(length, own)), and the destination $(map(length, shape))"))
    return nothing
end

instantiate(x) = x
@inline function instantiate(bc::Broadcasted)
    bc.axes === nothing && return Broadcasted(bc.style, bc.f, bc.args, combine_axes(bc.args...))
    check_broadcast_axes(bc.axes, bc.args...)
    return bc
end

@inline axes(bc::Broadcasted) = bc.axes === nothing ? combine_axes(bc.args...) : bc.axes
size(bc::Broadcasted) = map(length, axes(bc))
length(bc::Broadcasted) = prod(size(bc))
ndims(bc::Broadcasted) = length(axes(bc))
eachindex(bc::Broadcasted) = ndims(bc) == 1 ? axes(bc)[1] : CartesianIndices(axes(bc))
LinearIndices(bc::Broadcasted) = LinearIndices(axes(bc))
CartesianIndices(bc::Broadcasted) = CartesianIndices(axes(bc))
IteratorSize(bc::Broadcasted) = HasShape{ndims(bc)}()
IteratorEltype(::Type{<:Broadcasted}) = EltypeUnknown()

function iterate(bc::Broadcasted, (indices, state)=(eachindex(bc), Base.loop_start(eachindex(bc))))
    Base.loop_more(indices, state) || return nothing
    return bc[Base.loop_item(indices, state)], (indices, Base.loop_next(indices, state))
end

## Elements

# An array with a note of which dimensions it follows the loop in, and of its index in the others.
struct Extruded{T,K,D}
    x::T
    keeps::K
    defaults::D
end
axes(e::Extruded) = axes(e.x)

extrude(x) = x
@inline extrude(A::AbstractArray) = Extruded(A, map(axis -> length(axis) != 1, axes(A)), map(first, axes(A)))
@inline extrude(bc::Broadcasted) = Broadcasted(bc.style, bc.f, map(extrude, bc.args), bc.axes)

stretched(::Tuple, ::Tuple{}, ::Tuple{}) = ()
@inline function stretched(I::Tuple, keeps::Tuple, defaults::Tuple)
    isempty(I) && return defaults
    return (ifelse(keeps[1], I[1], defaults[1]), stretched(tail(I), tail(keeps), tail(defaults))...)
end

# The element for the tuple of indices `I`, with no checks. An array that is not `Extruded` takes them as they are.
@inline element(x::Union{Number,AbstractChar}, I::Tuple) = x
@inline element(x::Ref, I::Tuple) = x[]
@inline element(t::Tuple, I::Tuple) = length(t) == 1 ? t[1] : @inbounds t[I[1]]
@inline element(A, I::Tuple) = ndims(A) == 0 ? A[] : @inbounds A[I...]
@inline element(e::Extruded, I::Tuple) = @inbounds e.x[stretched(I, e.keeps, e.defaults)...]
@inline element(bc::Broadcasted, I::Tuple) = apply_at(bc.f, bc.args, I)

@inline apply_at(f::F, args::Tuple{Any}, I::Tuple) where {F} = f(element(args[1], I))
@inline apply_at(f::F, args::Tuple{Any,Any}, I::Tuple) where {F} = f(element(args[1], I), element(args[2], I))
@inline apply_at(f::F, args::Tuple, I::Tuple) where {F} = f(elements(args, I)...)
@inline apply_at(::AndAnd, args::Tuple{Any,Any}, I::Tuple) = element(args[1], I) && element(args[2], I)
@inline apply_at(::OrOr, args::Tuple{Any,Any}, I::Tuple) = element(args[1], I) || element(args[2], I)

# A type would lose its identity in a tuple, so the calls that take one first never make that tuple.
@inline apply_at(f::F, args::Tuple{TypeConstant{T},Any,Any,Vararg{Any}}, I::Tuple) where {F,T} =
    f(T, elements(tail(args), I)...)

elements(::Tuple{}, I::Tuple) = ()
@inline elements(args::Tuple, I::Tuple) = (element(args[1], I), elements(tail(args), I)...)

@inline function getindex(bc::Broadcasted, I::Union{Integer,CartesianIndex}...)
    J = Base.join_indices(I)
    if length(J) == 1 && ndims(bc) != 1
        @boundscheck 1 <= J[1] <= length(bc) || throw_boundserror(bc, I)
        return element(extrude(bc), subscripts(axes(bc), J[1]))
    end
    @boundscheck checkbounds_indices(Bool, axes(bc), J) || throw_boundserror(bc, I)
    return element(extrude(bc), J)
end

## The type of the elements

# What inference finds; `Any` if it can't tell.
combine_eltypes(f::F, args::Tuple) where {F} =
    joined_type(inferred_element(extrude(Broadcasted(nothing, f, args, nothing))))

inferred_element(bc::Broadcasted) = Core.return_type(element, Tuple{typeof(bc),NTuple{ndims(bc),Int}})

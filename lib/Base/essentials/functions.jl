# Functions made from other functions.

# The type under which to store `x` in a field. For a type that is Type{T}, so that calls through the field infer.
stored_type(x) = typeof(x)
stored_type(::Type{T}) where {T} = Type{T}

(|>)(x, f) = f(x)

struct Returns{V} <: Function
    value::V
    Returns{V}(value) where {V} = new{V}(value)
    Returns(value) = new{stored_type(value)}(value)
end
(f::Returns)(args...; keywords...) = f.value

struct ComposedFunction{O,I} <: Function
    outer::O
    inner::I
    ComposedFunction{O,I}(outer, inner) where {O,I} = new{O,I}(outer, inner)
    ComposedFunction(outer, inner) = new{stored_type(outer),stored_type(inner)}(outer, inner)
end
(f::ComposedFunction)(args...; keywords...) = f.outer(f.inner(args...; keywords...))
(f::ComposedFunction)(x) = f.outer(f.inner(x))

∘(f) = f
∘(f, g) = ComposedFunction(f, g)
∘(f, g, others...) = ∘(f ∘ g, others...)

(!)(f::Function) = (!) ∘ f
(!)(f::ComposedFunction{typeof(!)}) = f.inner

# `f` with its Nth argument fixed to `x`.
struct Fix{N,F,T} <: Function
    f::F
    x::T
    function Fix{N}(f, x) where {N}
        N isa Int && N >= 1 || throw(ArgumentError("the position in Fix{N} must be an Int of at least 1"))
        return new{N,stored_type(f),stored_type(x)}(f, x)
    end
end
const Fix1{F,T} = Fix{1,F,T}
const Fix2{F,T} = Fix{2,F,T}

(f::Fix{1})(y) = f.f(f.x, y)
(f::Fix{2})(y) = f.f(y, f.x)

function (f::Fix{N})(args...; keywords...) where {N}
    nfields(args) >= N - 1 || throw(ArgumentError(LazyString("Fix{", N, "} needs at least ", N - 1, " arguments")))
    return f.f(tuple_take(args, Val(N - 1))..., f.x, tuple_drop(args, Val(N - 1))...; keywords...)
end

for f in (:(==), :(!=), :<, :<=, :>, :>=, :isequal, :isless, :in, :∉, :∋, :∌)
    @eval $f(x) = Fix2($f, x)
end

struct Splat{F} <: Function
    f::F
    Splat(f) = new{stored_type(f)}(f)
end
(s::Splat)(args) = s.f(args...)
splat(f) = Splat(f)

# Values that tell others when they are set.

mutable struct Observable{T}
    val::T
    const listeners::Vector{Any}
end

Observable{T}(value) where {T} = Observable{T}(value, [])
Observable(value::T) where {T} = Observable{T}(value)

Base.getindex(o::Observable) = o.val
Base.setindex!(o::Observable, value) = (o.val = value; notify(o))
Base.notify(o::Observable) = foreach(listener -> listener(o.val), o.listeners)

on(listener, o::Observable) = (push!(o.listeners, listener); listener)

to_value(x) = x isa Observable ? x[] : x

"An observable that always holds `f` of its inputs' values."
function lift(f, inputs...)
    result = Observable(f(map(to_value, inputs)...))
    foreach(input -> input isa Observable && on(_ -> result[] = f(map(to_value, inputs)...), input), inputs)
    return result
end

function without_dollars(ex, inputs::Vector{Any})
    Meta.isexpr(ex, :$) && return Symbol("#input", length(push!(inputs, ex.args[1])))
    return ex isa Expr ? Expr(ex.head, [without_dollars(arg, inputs) for arg in ex.args]...) : ex
end

"`lift` over each `\$observable` in an expression."
macro lift(ex)
    inputs = Any[]
    body = without_dollars(ex, inputs)
    return esc(Expr(:call, lift, Expr(:->, Expr(:tuple, Symbol.("#input", eachindex(inputs))...), body), inputs...))
end

# An array type of the program's own around a CuArray takes part in broadcasts.
using CUDA, Adapt

struct Doubled{A<:AbstractVector{Int}} <: AbstractVector{Int}
    halves::A
end

Base.size(d::Doubled) = size(d.halves)
Base.getindex(d::Doubled, i::Int) = 2 * d.halves[i]
Base.setindex!(d::Doubled, x, i::Int) = (d.halves[i] = x ÷ 2)
Adapt.@adapt_structure Doubled

x, d = CuArray([10, 20, 30]), Doubled(CuArray([1, 2, 3]))
println(x .+ d)
d .= x .+ d
println(d.halves)

Broadcast.BroadcastStyle(::Type{Doubled{A}}) where {A} = Broadcast.BroadcastStyle(A)
println(d .+ 1)
d .= 8
println(d.halves)

on_host = Doubled([0, 0, 0])
on_host .= x
println(on_host.halves, " ", try x .+ on_host catch e nameof(typeof(e)) end)

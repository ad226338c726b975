"""
Converts the arrays inside a value, such as to move them to a device, and rebuilds what holds them.

`adapt(to, x)` takes `x` apart by the methods of `adapt_structure`, and converts what is left by those of
`adapt_storage`.
"""
module Adapt

import LinearAlgebra

export adapt, adapt_storage, adapt_structure, WrappedArray

adapt(to, x) = adapt_structure(to, x)
adapt(to) = Base.Fix1(adapt, to)
adapt(::Type{To}) where {To} = x -> adapt(To, x)

adapt_structure(to, x) = adapt_storage(to, x)
adapt_storage(to, x) = x

adapt_storage(::Type{Array}, a::AbstractArray) = convert(Array, a)
adapt_storage(::Type{<:Array{T}}, a::AbstractArray) where {T} = convert(Array{T}, a)
adapt_storage(::Type{<:Array{T,N}}, a::AbstractArray) where {T,N} = convert(Array{T,N}, a)

"""
    Adapt.@adapt_structure T

Make `adapt` convert each field of the struct `T`, and pass the results to its constructor.
"""
macro adapt_structure(T)
    return :(Adapt.adapt_structure(to, x::$(esc(T))) = $(esc(T))(adapt_fields(to, x)...))
end

@generated function adapt_fields(to, x)
    return Expr(:tuple, Any[:(adapt(to, getfield(x, $i))) for i in 1:fieldcount(x)]...)
end

# `x` with other values in its fields, as a twin if their types are not the declared ones.
@generated function with_fields(x, fields::Tuple)
    # A tuple forgets which type it holds, which a closure's `Type{T}` field knows.
    types = map((declared, given) -> given <: Type ? declared : given, fieldtypes(x), fieldtypes(fields))
    T = types == fieldtypes(x) ? x : Core.twin_type(x, types...)
    return :(Core.new($T, $(Any[:(getfield(fields, $i)) for i in 1:fieldcount(x)]...)))
end

adapt_structure(to, xs::Tuple) = adapt_fields(to, xs)
adapt_structure(to, xs::NamedTuple{Names}) where {Names} = NamedTuple{Names}(adapt_fields(to, xs))
adapt_structure(to, p::Pair) = adapt(to, p.first) => adapt(to, p.second)
adapt_structure(to, r::AbstractRange) = r
adapt_structure(to, a::Union{CartesianIndices,LinearIndices}) = a
adapt_structure(to, g::Base.Generator) = Base.Generator(adapt(to, g.f), adapt(to, g.iter))

# A closure's fields are its captured variables.
adapt_structure(to, f::Function) = isbits(f) || ismutable(f) ? f : with_fields(f, adapt_fields(to, f))

include("wrappers.jl")

end

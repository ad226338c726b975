# Type definitions and their constructors.
attempt(f) = try repr(f()) catch e string(typeof(e)) end

struct Point
    x::Float64
    y
end
println(Point(1, 2), " ", length(methods(Point)), " ", attempt(() -> Point("a", 1)))
struct Wrapped{T,V<:AbstractVector{T}}
    items::V
end
struct Phantom{T}
    n::Int
end
println(Wrapped([1]), " ", Phantom{:a}(2.0), " ", attempt(() -> Phantom(1)))

mutable struct Link{T}
    const value::T
    next::Link{T}
    Link{T}(value) where {T} = new(value)
    Link(value::T, next) where {T} = new{T}(value, next)
    function Link{T}(; value) where {T}
        link = new{T}(value)
        link.next = link
        return link
    end
end
ring = Link{Float32}(value=1)
println(isdefined(Link{Int}(1.0), :next), " ", ring.next.next.value, " ", attempt(() -> ring.value = 2), " ", attempt(() -> Link{Int}(1).next))

struct Triple
    "the first"
    a::Int8
    b::Int8
    c::Int8
    Triple(xs...) = new(xs...)
    global zero_triple() = new(0, 0, 0)
end
println(Triple(1, 2.0, 3), " ", zero_triple())

abstract type Shape{N} end
struct Square <: Shape{2} end
struct Tree <: AbstractVector{Tree}
    children::Vector{Tree}
end
primitive type Code24 <: Unsigned 24 end
println(supertype(Square), " ", supertype(Tree), " ", sizeof(Code24), " ", Square() === Square())

before = Point(1, 2)
struct Point
    x::Float64
    y
end
println(before isa Point)
struct Named{T}
    T::Int
    Named::T
end
println(Named(1, 2.0), " ", Vector{<:Real} == (Vector{S} where {S<:Real}), " ", (Ref{T} where Int <: T <: Real))
let
    struct Marker end
    Marker(_) = Marker()
    Both{T} = Tuple{T,T}
    @generated width(x) = fieldcount(x)
    println(Marker(1), " ", Both{Int}, " ", width((1, 2)))
end

# Plain-bits types have C's layout, and recursive declarations come to an end.
struct Padded
    flag::Bool
    wide::Int128
    pair::Tuple{Int8,Int32}
end
println(sizeof(Padded), " ", [Int(fieldoffset(Padded, i)) for i in 1:3], " ", sizeof(NTuple{3,Int16}))

struct Link
    next::Ptr{Link}
end
println(isbitstype(Link), " ", isbitstype(Tuple{Link,Int}), " ", sizeof(Tuple{Link,Int}))

struct Growing{T}
    item::T
    deeper::Union{Nothing,Growing{Tuple{T,T}}}
end
grow(x, n) = Growing(x, n == 0 ? nothing : grow((x, x), n - 1))
depth(g) = g === nothing ? 0 : 1 + depth(g.deeper)
println(depth(grow(1, 9)))

struct Nest{T}
    inner::Vector{Nest{Vector{T}}}
end
descend(x, n) = n == 0 ? x : descend(eltype(x.inner)([]), n - 1)
println(typeof(descend(Nest{Int}([]), 12)).parameters[1] <: Vector{<:Vector})

struct Tree <: AbstractVector{Tree}
    children::Vector{Tree}
end
println(eltype(Tree), " ", isbitstype(Tree), " ", length(Tree([Tree([])]).children))

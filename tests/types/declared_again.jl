# A struct that is declared again keeps its type, unless a type that it mentions has changed meanwhile.
const DECLARATION = quote
    struct Outer{T<:Real,N} <: AbstractVector{T}
        inner::Inner{T}
        rest::Union{Nothing,Outer{T,N}}
        others::Tuple{Vector{<:T},Vararg{T,N}}
    end
end

struct Inner{T}
    x::T
end
eval(DECLARATION)
first_type = Outer
eval(DECLARATION)
println(Outer === first_type)

struct Inner{T}
    x::T
    y::T
end
eval(DECLARATION)
println(Outer === first_type, " ", Outer{Int,0}(Inner(1, 2), nothing, ([3],)).inner.y)

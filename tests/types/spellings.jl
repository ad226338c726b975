# A parameter may be written in several ways. They give one type, for optimised code too.
for (A, B) in Any[(Dims, Tuple{Vararg{Int}}), (Tuple{<:Real}, Tuple{Real}), (Union{<:Integer,Nothing}, Union{Integer,Nothing}),
                  (Tuple{Union{Int,Char}}, Union{Tuple{Int},Tuple{Char}}), (Pair{A,B} where {B,A}, Pair),
                  (Tuple{T,T} where T<:Real, Tuple{Real,Real}), (Vector{<:Real}, Vector{<:Integer})]
    println(Vector{A} === Vector{B}, " ", Dict{Ref{B},Int} === Dict{Ref{A},Int})
end

holds_sizes(boxes) = boxes[1] isa Vector{Tuple{Vararg{Int}}}
println(count(holds_sizes(Any[Dims[]]) for _ in 1:1000))

struct Optional
    x::Union{<:Float64,Nothing}
end
println(Optional(nothing).x, " ", try Optional("a") catch e; e isa StackOverflowError end)

of_kind(::Type{<:DataType}) = :data_type
of_kind(_) = :other
println((of_kind(Type{Int}), of_kind(DataType), of_kind(Int)))

@enum Colour red green
println((Val(red), Val((green, 1)), Val(1:3), Val(1//2), Val(Float16(1)), Val(missing), Val(0x01), Val(1 => 2)))

# What lies in a value's padding makes no difference to it as a parameter.
struct Padded
    a::Int8
    b::Int32
end
filled = Vector{Padded}(undef, 1)
ccall(:memset, Ptr{Cvoid}, (Ptr{Padded}, Cint, Csize_t), filled, 1, 8)
println(Val(filled[1]) === Val(Padded(filled[1].a, filled[1].b)))

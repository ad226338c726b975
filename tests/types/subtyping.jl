# The subtype relation, on the cases where each rule decides.
for (A, B) in Any[
    (Vector{Int}, AbstractVector{<:Real}), (Vector{Int}, Vector{Real}), (Tuple{Int,Float64}, Tuple{Real,Real}),
    (Tuple{Int,Int}, Tuple{T,T} where T), (Tuple{Int,Float64}, Tuple{T,T} where T), (Tuple{Real,Real}, Tuple{T,T} where T),
    (Tuple{T,T} where T<:Real, Tuple{T,T} where T), (Tuple{Int,Float64,Vector{Real}}, Tuple{T,T,Vector{T}} where T),
    (Tuple{Int,Vector{String}}, Tuple{Union{T,Int},Vector{T}} where T),
    (Tuple{Union{Int,String}}, Union{Tuple{Int},Tuple{String}}), (Vector{Union{Int,Missing}}, Vector{Union{T,Missing}} where T),
    (Tuple{Vector}, Tuple{Vector{T}} where T), (Vector{Vector}, Vector{Vector{T}} where T),
    (Tuple{Vector,Vector}, Tuple{Vector{T},Vector{T}} where T), (Tuple{Vararg{Vector}}, Tuple{Vararg{Vector{T}}} where T),
    (Tuple{Int,Int,Int}, NTuple{N,Int} where N), (Tuple{Matrix{Int},Int}, Tuple{Array{Int,N},Vararg{Int,N}} where N),
    (Tuple{Vararg{Int}}, Tuple{Int,Vararg{Int}}), (Tuple{Int,Vararg{Int}}, Tuple{Vararg{Integer}}),
    (Type{Int}, DataType), (Type{Vector}, DataType), (DataType, Type), (DataType, Type{<:Real}),
    (Type{Vector}, Type{<:AbstractArray{T}} where T), (Type{Union{}}, Type{<:Int}), (Union{}, Int),
    (Vector{>:Int}, Vector{>:Union{}}), (Vector{Real}, Vector{>:Int}), (@NamedTuple{a::Int}, NamedTuple{(:a,)}),
]
    println(A, " <: ", B, ": ", A <: B)
end

println(Union{Int,Integer,Nothing} === Union{Nothing,Integer}, " ", NTuple{2,Int} === Tuple{Int,Int})

for (A, B) in Any[(Int, Float64), (Vector{Int}, Matrix{Int}), (Tuple{Int,Int}, Tuple{Float64}), (Int, String),
                  (Vector, AbstractArray{Int}), (Union{Int,String}, Real), (Tuple{Int,Any}, Tuple{Real,String})]
    println(typejoin(A, B), " | ", typeintersect(A, B))
end

for make in (() -> Complex{String}, () -> Int{1}, () -> Vector{1,2}, () -> Val{"text"}, () -> NTuple{-1,Int},
             () -> Union{1,Int}, () -> NamedTuple{(:a,),Tuple{Int,Int}})
    println(try make() catch e; typeof(e) end)
end

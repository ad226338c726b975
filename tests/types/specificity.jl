# Which method wins when neither signature is a subtype of the other.
attempt(f, args...) = println(try f(args...) catch e; typeof(e) end)

deeper(::Array) = :array
deeper(::AbstractArray{Int}) = :of_int
attempt(deeper, [1])

ranked(::AbstractArray{T,1}) where {T} = :vector
ranked(::AbstractArray{Int}) = :of_int
attempt(ranked, [1])

diagonal(::T, ::T) where {T<:Number} = :same
diagonal(::Integer, ::Integer) = :integers
diagonal(::Float64, ::Number) = :float_first
foreach(x -> attempt(diagonal, x, x), (1, 1.0, 1f0))

tied(::T, ::T) where {T} = :same
tied(::Int, _) = :int_first
attempt(tied, 1, 1)

rest(::Int, others...) = :int_first
rest(_, _) = :two
rest(::Real, ::String...) = :strings
attempt(rest, 1, 2)
attempt(rest, 1.0)

either(::Union{Int,String}) = :union
either(::Integer) = :integer
attempt(either, 1)

bottom(::Type{<:Real}) = :real
bottom(::Type{<:AbstractString}) = :string
attempt(bottom, Union{})
bottom(::Type{Union{}}, others...) = :bottom
attempt(bottom, Union{})

bound(x::T) where {T} = T
optional(::Union{T,Nothing}) where {T} = @isdefined(T)
present(::Vector{Union{T,Missing}}) where {T} = T
lengths(::NTuple{N,Any}, ::Vararg{Any,M}) where {N,M} = (N, M)
println((bound(Int), optional(nothing), optional(1), present([1, missing]), lengths((1, 2), 3, 4, 5)))
shared_eltype(::AbstractVector{T}...) where {T} = T
attempt(shared_eltype, Any[isodd(i) ? [1] : 1:2 for i in 1:2000]...)

# A length that an array's dimensions decide competes as so many arguments.
element(::Array{T,N}, ::Vararg{Int,N}) where {T,N} = :cartesian
element(::Array, ::Int) = :linear
element(::Matrix, _, _) = :any_two
foreach(args -> attempt(element, args...), (([1], 1), ([1 2], 1), ([1 2], 1, 1)))

paired(::NTuple{N,Any}, ::NTuple{N,Any}) where {N} = :same_length
paired(::Tuple{}, ::Tuple) = :empty
attempt(paired, (), ())

absent(::Type{T}) where {T>:Missing} = :above
absent(::Type{<:Union{Missing,Real}}) = :below
attempt(absent, Missing)

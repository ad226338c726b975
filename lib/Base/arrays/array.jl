# Making an Array, converting to one, and the common ways of indexing one.

const IntegerDims = Tuple{Vararg{Integer}}

for Filler in (:UndefInitializer, :Nothing, :Missing)
    @eval begin
        Array{T,N}(x::$Filler, dims::Integer...) where {T,N} = Array{T,N}(x, dims)
        Array{T}(x::$Filler, dims::Integer...) where {T} = Array{T}(x, dims)
        Array{T}(x::$Filler, dims::IntegerDims) where {T} = Array{T,length(dims)}(x, to_shape(dims))
        (::Type{Array{T,N} where T})(x::$Filler, dims::Integer...) where {N} = Array{Any,N}(x, dims)
    end
end

function Array{T,N}(::UndefInitializer, dims::IntegerDims) where {T,N}
    length(dims) == N || throw(MethodError(Array{T,N}, (undef, dims)))
    return Array{T,N}(undef, to_shape(dims))
end
Array{T,N}(x::Union{Nothing,Missing}, dims::IntegerDims) where {T,N} = fill!(Array{T,N}(undef, dims), x)
(::Type{Vector})() = Vector{Any}()

Array{T,N}(A::AbstractArray{<:Any,N}) where {T,N} = collect(T, A)
Array{T}(A::AbstractArray{<:Any,N}) where {T,N} = Array{T,N}(A)
Array(A::AbstractArray{T,N}) where {T,N} = Array{T,N}(A)
(::Type{Array{T,N} where T})(A::AbstractArray{S,N}) where {S,N} = Array{S,N}(A)

# In a kernel, a vector literal is a temporary like any other.
@device function vector_literal(::Type{T}, items::Tuple) where {T}
    v = new_array(T, (length(items),))
    foldl((i, x) -> (@inbounds v[i] = x; i + 1), items; init=1)
    return v
end

Memory{T}(::UndefInitializer, dims::Tuple{Int}) where {T} = Memory{T}(undef, dims[1])
Memory{T}(v::AbstractVector) where {T} = copy_elements!(Memory{T}(undef, length(v)), v)
similar(::Memory, ::Type{T}, dims::Dims) where {T} = length(dims) == 1 ? Memory{T}(undef, dims) : new_array(T, dims)

# Arrays keep their shape and take the common element type, if that is one of theirs.
function promote_rule(::Type{Array{T,N}}, ::Type{Array{S,N}}) where {T,S,N}
    P = promote_type(T, S)
    return P === T || P === S ? Array{P,N} : typejoin(Array{T,N}, Array{S,N})
end

isbitsunion(T::Type) = T isa Union && all(isbitstype, uniontypes(T))

## Raw memory

pointer(A::Union{Array,Memory}) = (Core.expose(A); A.ptr)

function unsafe_wrap(::Type{A}, p::Ptr{T}, dims::Union{Integer,IntegerDims}; own::Bool=false) where {A<:Array,T}
    shape = to_shape(Tuple(dims))
    Array{T,length(shape)} <: A || throw(ArgumentError("cannot wrap a $(typeof(p)) with size $shape as a $A"))
    isbitstype(T) || throw(ArgumentError("unsafe_wrap needs a plain-bits element type, got $T"))
    checked_length(shape...)
    # Arrays that share the data share this memory too, so the data lives as long as it does.
    mem = Core.memory_new(Memory{T}, 0)
    own && finalizer(_ -> ccall(:free, Cvoid, (Ptr{Cvoid},), p), mem)
    return Core.new(Array{T,length(shape)}, p, mem, shape)
end

## Indexing

length(A::Matrix) = (dims = A.size; dims[1] * dims[2])
axes(v::Vector) = (OneTo(length(v)),)
axes(A::Matrix) = (dims = A.size; (OneTo(dims[1]), OneTo(dims[2])))
eachindex(A::Array) = OneTo(length(A))
firstindex(::Array) = 1

@inline function checked_offset(A::Matrix, i::Int, j::Int, check::Bool)
    m, n = A.size
    !check || is_within(i, m) & is_within(j, n) || throw(BoundsError(A, (i, j)))
    return (i - 1) + m * (j - 1)
end

@inline function checked_offset(A::Array{T,3}, i::Int, j::Int, k::Int, check::Bool) where {T}
    m, n, p = A.size
    !check || is_within(i, m) & is_within(j, n) & is_within(k, p) || throw(BoundsError(A, (i, j, k)))
    return (i - 1) + m * ((j - 1) + n * (k - 1))
end

for (N, indices) in ((2, (:i, :j)), (3, (:i, :j, :k)))
    typed = map(name -> :($name::Int), indices)
    @eval begin
        @inline getindex(A::Array{T,$N}, $(typed...)) where {T} =
            Core.load(A, A.ptr, checked_offset(A, $(indices...), $(Expr(:boundscheck))))

        @inline function setindex!(A::Array{T,$N}, x, $(typed...)) where {T}
            item = x isa T ? x : convert(T, x)
            Core.store!(A, A.ptr, checked_offset(A, $(indices...), $(Expr(:boundscheck))), item)
            return A
        end
    end
end

@inline function getindex(A::Array{T}, r::UnitRange{Int}) where {T}
    n = length(r)
    @boundscheck n == 0 || is_within(first(r), length(A)) & is_within(last(r), length(A)) || throw(BoundsError(A, (r,)))
    return unsafe_copyto!(Vector{T}(undef, n), 1, A, first(r), n)
end

copy(A::Array{T,N}) where {T,N} = unsafe_copyto!(Array{T,N}(undef, A.size), 1, A, 1, length(A))

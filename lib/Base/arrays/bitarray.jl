# Arrays of Bool, as comparisons give them. An element takes a byte, so that loops over masks vectorise
# and threads can write to neighbouring elements.

mutable struct BitArray{N} <: AbstractArray{Bool,N}
    const flags::Array{Bool,N}
    BitArray{N}(::UndefInitializer, dims::Dims{N}) where {N} = new{N}(Array{Bool,N}(undef, dims))
end

const BitVector = BitArray{1}
const BitMatrix = BitArray{2}

# A BitArray that shares the elements of `flags`.
as_bits(flags::Array{Bool,N}) where {N} = Core.new(BitArray{N}, flags)
new_mask(dims::Dims{N}) where {N} = BitArray{N}(undef, dims)
@device new_mask(dims::Dims{N}) where {N} = new_array(Bool, dims)

BitArray(::UndefInitializer, dims::Integer...) = new_mask(to_shape(dims))
BitArray(::UndefInitializer, dims::Tuple{Vararg{Integer}}) = new_mask(to_shape(dims))
BitArray{N}(::UndefInitializer, dims::Integer...) where {N} = BitArray{N}(undef, to_shape(dims))
BitArray{1}() = new_mask((0,))
BitArray(itr) = as_bits(collect(Bool, itr))
BitArray{N}(itr) where {N} = BitArray(itr isa Tuple || N != 1 ? itr : vec(collect(itr)))::BitArray{N}

trues(dims::DimOrInd...) = trues(dims)
falses(dims::DimOrInd...) = falses(dims)
trues(dims::Tuple) = fill!(new_mask(to_shape(dims)), true)
falses(dims::Tuple) = fill!(new_mask(to_shape(dims)), false)

size(B::BitArray) = size(B.flags)
sizeof(B::BitArray) = 8 * cld(length(B), 64)    # of the elements packed into words, which is what Julia means by it
IndexStyle(::Type{<:BitArray}) = IndexLinear()
dataids(B::BitArray) = dataids(B.flags)
similar(::BitArray, ::Type{T}, dims::Dims) where {T} = T === Bool ? new_mask(dims) : new_array(T, dims)
reshape(B::BitArray, dims::Dims) = as_bits(reshape(B.flags, dims))
@loops_by_index BitArray

@inline function getindex(B::BitArray, i::Int)
    @boundscheck checkbounds(B, i)
    return @inbounds B.flags[i]
end

@inline function setindex!(B::BitArray, x, i::Int)
    @boundscheck checkbounds(B, i)
    @inbounds B.flags[i] = x
    return B
end

for name in (:push!, :pushfirst!, :append!, :prepend!, :resize!, :deleteat!, :keepat!)
    @eval $name(B::BitVector, x) = ($name(B.flags, x); B)
end
sizehint!(B::BitVector, n::Integer; options...) = (sizehint!(B.flags, n; options...); B)
insert!(B::BitVector, i::Integer, x) = (insert!(B.flags, i, x); B)
empty!(B::BitVector) = (empty!(B.flags); B)
pop!(B::BitVector) = pop!(B.flags)
popfirst!(B::BitVector) = popfirst!(B.flags)
popat!(B::BitVector, i::Integer, default...) = popat!(B.flags, i, default...)
function splice!(B::BitVector, at, replacement...)
    removed = splice!(B.flags, at, replacement...)
    return removed isa Bool ? removed : as_bits(removed)
end

function <<(B::BitVector, n::Int)
    n < 0 && return B >> -n
    return n >= length(B) ? falses(length(B)) : copyto!(falses(length(B)), 1, B, n + 1, length(B) - n)
end

function >>(B::BitVector, n::Int)
    n < 0 && return B << -n
    return n >= length(B) ? falses(length(B)) : copyto!(falses(length(B)), n + 1, B, 1, length(B) - n)
end
>>>(B::BitVector, n::Int) = B >> n

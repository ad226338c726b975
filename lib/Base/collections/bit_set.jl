# A sorted set of integers, with one bit for each integer from its least to its greatest.

mutable struct BitSet <: AbstractSet{Int}
    const words::Vector{UInt64}
    offset::Int # words[1] holds the 64 integers from 64 * offset on
    BitSet() = new(UInt64[], 0)
end
BitSet(itr) = union!(BitSet(), itr)

word_of(s::BitSet, n::Int) = n >> 6 - s.offset + 1
bit_of(n::Int) = UInt64(1) << (n & 63)

in(n::Int, s::BitSet) = get(s.words, word_of(s, n), UInt64(0)) & bit_of(n) != 0
in(n::Real, s::BitSet) = isinteger(n) && typemin(Int) <= n <= typemax(Int) && Int(n) in s

function length(s::BitSet)
    n = 0
    for word in s.words
        n += count_ones(word)
    end
    return n
end
isempty(s::BitSet) = all(iszero, s.words)

# Adds empty words until `n` has one.
function reach!(s::BitSet, n::Int)
    isempty(s.words) && (s.offset = n >> 6)
    at, count = word_of(s, n), length(s.words)
    if at < 1
        prepend!(s.words, zeros(UInt64, 1 - at))
        s.offset = n >> 6
    elseif at > count
        append!(s.words, zeros(UInt64, at - count))
    end
    return s
end

function push!(s::BitSet, x::Integer)
    n = Int(x)
    reach!(s, n).words[word_of(s, n)] |= bit_of(n)
    return s
end

function delete!(s::BitSet, n::Integer)
    n in s && (s.words[word_of(s, Int(n))] &= ~bit_of(Int(n)))
    return s
end

pop!(s::BitSet) = pop!(s, last(s))
popfirst!(s::BitSet) = pop!(s, first(s))
pop!(s::BitSet, n::Integer) = n in s ? (delete!(s, n); n) : throw(KeyError(n))
pop!(s::BitSet, n::Integer, default) = n in s ? (delete!(s, n); n) : default

empty!(s::BitSet) = (empty!(s.words); s)
empty(::BitSet, ::Type{T}=Int) where {T} = T === Int ? BitSet() : Set{T}()
copy(s::BitSet) = Core.new(BitSet, copy(s.words), s.offset)

# The state is a word's position and those of its bits that have not come out yet.
@inline function iterate(s::BitSet, (at, bits)=(0, UInt64(0)))
    while bits == 0
        at >= length(s.words) && return nothing
        at += 1
        bits = s.words[at]
    end
    return (at - 1 + s.offset) << 6 + trailing_zeros(bits), (at, bits & (bits - 1))
end

function last(s::BitSet)
    at = findlast(!iszero, s.words)
    at === nothing && throw(ArgumentError("collection must be non-empty"))
    return (at + s.offset) << 6 - 1 - leading_zeros(s.words[at])
end

minimum(s::BitSet) = first(s)
maximum(s::BitSet) = last(s)
extrema(s::BitSet) = (first(s), last(s))

function combine_words!(op, s::BitSet, other::BitSet)
    for at in 1:length(s.words)
        s.words[at] = op(s.words[at], get(other.words, at + s.offset - other.offset, UInt64(0)))
    end
    return s
end

cover!(s::BitSet, other::BitSet) = isempty(other) ? s : reach!(reach!(s, first(other)), last(other))

union!(s::BitSet, other::BitSet) = combine_words!(|, cover!(s, other), other)
symdiff!(s::BitSet, other::BitSet) = combine_words!(xor, cover!(s, other), other)
intersect!(s::BitSet, other::BitSet) = combine_words!(&, s, other)
setdiff!(s::BitSet, other::BitSet) = combine_words!((a, b) -> a & ~b, s, other)

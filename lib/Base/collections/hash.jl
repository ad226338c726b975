# Hash codes. Values that are `isequal` have the same one, whatever their types.

objectid(x) = Core.objectid(x)

# Spreads every bit of `word` and of `h` over the result.
@inline function hash_word(word::UInt, h::UInt)
    x = (word + 0x9e3779b97f4a7c15) ⊻ (h * 0xd6e8feb86659fd93)
    x = (x ⊻ (x >> 32)) * 0xe9846af9b1a615d3
    x = (x ⊻ (x >> 29)) * 0xbf58476d1ce4e5b9
    return x ⊻ (x >> 32)
end

hash(x) = hash(x, 0x0000000000000000)
hash(x, h::UInt) = hash_word(objectid(x), h)

# A number hashes as an Int if it equals one, else as a Float64 if it equals one.
hash(x::Union{Bool,NarrowInteger,Int64}, h::UInt) = hash_word(cast_number(UInt, x), h)
hash(x::UInt64, h::UInt) = x <= typemax(Int) % UInt ? hash_word(x, h) : hash(UInt128(x), h)

function hash(x::Union{Int128,UInt128}, h::UInt)
    typemin(Int) <= x <= typemax(Int) && return hash_word(x % UInt, h)
    Float64(x) == x && return hash(Float64(x), h)
    return hash_word(x % UInt, hash_word((x >> 64) % UInt, h))
end

function hash(x::Float64, h::UInt)
    if -0x1p63 <= x < 0x1p63
        whole = cast_number(Int, x)
        cast_number(Float64, whole) === x && return hash(whole, h)
    end
    return hash_word(bitcast(UInt, isnan(x) ? NaN : x), ~h)
end
hash(x::Union{Float16,Float32}, h::UInt) = hash(Float64(x), h)

function hash(x::Rational, h::UInt)
    top, bottom = numerator(x), denominator(x)
    isone(bottom) && return hash(top, h)
    (iszero(bottom) || (ispow2(bottom) && Float64(top) == top)) && return hash(Float64(top) / Float64(bottom), h)
    return hash(top, hash(bottom, h))
end

hash(z::Complex, h::UInt) = isequal(imag(z), 0) ? hash(real(z), h) : hash(real(z), hash(imag(z), h))

@inline hash(t::Tuple, h::UInt) = afoldl((code, x) -> hash(x, code), hash_word(nfields(t) % UInt, ~h), t...)
hash(nt::NamedTuple, h::UInt) = hash(values(nt), hash(keys(nt), h))
hash(p::Pair, h::UInt) = hash(p.second, hash(p.first, h))

# For a collection whose order means nothing.
function hash_unordered(items, h::UInt)
    total = 0x0000000000000000
    for x in items
        total += hash(x)
    end
    return hash_word(total, h)
end

# The digits of an integer. A negative base has no need of a sign.

check_radix(base::Integer) = abs(base) >= 2 || throw(DomainError(base, "The base must not be in `[-1, 0, 1]`."))

# The lowest digit of `n`, and the number that the others make.
function split_digit(n::Integer, base::Integer)
    base > 0 && return rem(n, base), oftype(n, div(n, base))
    return mod(n, -base), oftype(n, cld(n, base))
end

digit_source(n::Integer, base::Integer) = n isa Union{Bool,NarrowInteger} ? Int(n) : n

function ndigits(n::Integer; base::Integer=10, pad::Integer=1)
    check_radix(base)
    base < 0 && n isa Unsigned && return ndigits(Int128(n); base, pad)
    remaining, count = digit_source(n, base), 0
    while !iszero(remaining)
        remaining = split_digit(remaining, base)[2]
        count += 1
    end
    return max(count, Int(pad))
end

ndigits0z(n::Integer, base::Integer=10) = ndigits(n; base, pad=0)

digits(n::Integer; base::Integer=10, pad::Integer=1) = digits(typeof(base), n; base, pad)

function digits(::Type{T}, n::Integer; base::Integer=10, pad::Integer=1) where {T<:Integer}
    return digits!(Vector{T}(undef, ndigits(n; base, pad)), n; base)
end

function digits!(places::AbstractVector{T}, n::Integer; base::Integer=10) where {T<:Integer}
    check_radix(base)
    hastypemax(T) && abs(base) - 1 > typemax(T) &&
        throw(ArgumentError(LazyString("type ", T, " too small for base ", base)))
    base < 0 && n isa Unsigned && return digits!(places, Int128(n); base)
    remaining = digit_source(n, base)
    for i in eachindex(places)
        places[i], remaining = split_digit(remaining, base)
    end
    return places
end

# Divisors, modular arithmetic, powers and counting.

function gcd(a::T, b::T) where {T<:Integer}
    x, y = uabs(a), uabs(b)
    while !iszero(y)
        x, y = y, rem(x, y)
    end
    T <: BitSigned && x > typemax(T) && throw(OverflowError(LazyString("gcd(", a, ", ", b, ") overflows")))
    return x % T
end

lcm(a::T, b::T) where {T<:Integer} = iszero(a) || iszero(b) ? zero(T) : checked_abs(checked_mul(a, div(b, gcd(a, b))))

for f in (:gcd, :lcm)
    @eval begin
        $f(a::Real) = checked_magnitude(a)
        $f(a::Real, b::Real, c::Real, others::Real...) = afoldl($f, a, b, c, others...)
        function $f(a::T, b::S) where {T<:Real,S<:Real}
            T === S && throw(MethodError($f, (a, b)))
            return promote_type(T, S) <: Unsigned ? $f(promote(uabs(a), uabs(b))...) : $f(promote(a, b)...)
        end
    end
end

checked_magnitude(a::Integer) = checked_abs(a)
gcd(items::AbstractArray{<:Real}) = foldl(gcd, items; init=zero(eltype(items)))
lcm(items::AbstractArray{<:Real}) = isempty(items) ? one(eltype(items)) : lcm(foldl(lcm, items))

# The greatest common divisor d, and u and v with u*a + v*b == d.
function gcdx(a::T, b::T) where {T<:Integer}
    iszero(a) && iszero(b) && return (a, a, a)
    u, next_u, v, next_v = one(T), zero(T), zero(T), one(T)
    while !iszero(b)
        q, r = divrem(a, b)
        a, b = b, r
        u, next_u = next_u, u - q * next_u
        v, next_v = next_v, v - q * next_v
    end
    return a < 0 ? (checked_abs(a), -u, -v) : (a, u, v)
end

gcdx(a::Real, b::Real) = typeof(a) === typeof(b) ? throw(MethodError(gcdx, (a, b))) : gcdx(promote(a, b)...)
gcdx(a::Real) = (gcd(a), a < 0 ? -one(a) : one(a))

function gcdx(a::Real, b::Real, c::Real, others::Real...)
    divisor, u, v = gcdx(a, b)
    result = gcdx(divisor, c, others...)
    return (result[1], u * result[2], v * result[2], tail(tail(result))...)
end

function invmod(n::Integer, m::Integer)
    iszero(m) && throw(DomainError(m, "`m` must not be 0."))
    divisor, u, _ = gcdx(Int128(mod(n, m)), Int128(m))
    divisor == 1 || throw(DomainError((n, m), LazyString("Greatest common divisor is ", divisor, ".")))
    return mod(u, Int128(m)) % typeof(mod(n, m))
end

# The inverse modulo 2^width. Each Newton step doubles the number of bits that are right.
function invmod(n::T) where {T<:BitInteger}
    isodd(n) || throw(DomainError(n, "Argument must be odd."))
    inverse = n
    while n * inverse != one(T)
        inverse *= T(2) - n * inverse
    end
    return inverse
end
invmod(n::BitInteger, ::Type{T}) where {T<:BitInteger} = invmod(n % T)

mulmod(a::T, b::T, m::T) where {T<:Integer} = mod(widemul(a, b), m) % T

# No type is wider, so this doubles and adds.
function mulmod(a::T, b::T, m::T) where {T<:Union{Int128,UInt128}}
    modulus, x, y, total = uabs(m), mod(a, uabs(m)), mod(b, uabs(m)), UInt128(0)
    add(p, q) = p >= modulus - q ? p - (modulus - q) : p + q
    while y != 0
        isodd(y) && (total = add(total, x))
        x, y = add(x, x), y >> 1
    end
    return mod(total, m) % T
end

function powermod(x::Integer, p::Integer, m::T) where {T<:Integer}
    base = (p < 0 ? invmod(x, m) : mod(x, m)) % T
    result, n = mod(one(T), m), uabs(p)
    while n != 0
        isodd(n) && (result = mulmod(result, base, m))
        base, n = mulmod(base, base, m), n >> 1
    end
    return result
end

ispow2(x::Number) = isreal(x) && ispow2(real(x))
ispow2(x::Real) = throw(MethodError(ispow2, (x,)))
ispow2(x::Integer) = x > 0 && iszero(x & (x - one(x)))
ispow2(x::AbstractFloat) = x > 0 && isone(significand(x))

function nextpow(a::Real, x::Real)
    x > 0 || throw(DomainError(x, "`x` must be positive."))
    a > 1 || throw(DomainError(a, "`a` must be greater than 1."))
    a == 2 && x isa Integer && return x <= 1 ? one(x) : checked_mul(prevpow(2, x - one(x)), oftype(x, 2))
    x <= 1 && return one(a)
    below = prevpow(a, x)
    return below >= x ? below : a isa Integer ? checked_mul(below, a) : a^(round(Int, log(a, below)) + 1)
end

function prevpow(a::Real, x::Real)
    x >= 1 || throw(DomainError(x, "`x` must be ≥ 1."))
    a > 1 || throw(DomainError(a, "`a` must be greater than 1."))
    a == 2 && x isa BitInteger && return one(x) << (top_set_bit(x) - 1)
    if a isa BitInteger
        power = one(a)
        while true
            next, overflowed = mul_with_overflow(power, a)
            (overflowed || next > x) && return power
            power = next
        end
    end
    n = round(Int, log(a, x))
    return a^n <= x ? a^n : a^(n - 1)
end

# The least product of powers of `factors` that is at least `x`.
function nextprod(factors::Union{Tuple{Vararg{Integer}},AbstractVector{<:Integer}}, x::Real)
    all(>(1), factors) || throw(ArgumentError("the factors must be greater than 1"))
    return Int(least_product(collect(Int, factors), 1, Int128(1), max(ceil(Int, x), 1)))
end

function least_product(factors::Vector{Int}, k::Int, product::Int128, target::Int)
    product >= target && return product
    k > length(factors) && return typemax(Int128)
    return min(least_product(factors, k, product * factors[k], target), least_product(factors, k + 1, product, target))
end

function isqrt(x::T) where {T<:Integer}
    x < 0 && throw(DomainError(x, "`x` must not be negative."))
    x < 2 && return x
    root = unsafe_trunc(T, sqrt(Float64(x)))
    # One Newton step never falls short, and leaves at most one too many.
    root = (root + div(x, root)) >> 1
    return root > div(x, root) ? root - one(T) : root
end

function factorial(n::Integer)
    n < 0 && throw(DomainError(n, "`n` must not be negative."))
    T = n isa Union{Int128,UInt64,UInt128} ? typeof(n) : Int
    n <= (bit_width(T) == 128 ? 33 + (T <: Unsigned) : 20) ||
        throw(OverflowError(LazyString(n, " is too large: its factorial does not fit ", T)))
    result = one(T)
    for k in 2:Int(n)
        result *= k % T
    end
    return result
end

function binomial(n::T, k::T) where {T<:Integer}
    k < 0 && return zero(T)
    n < 0 && return flipsign(binomial(checked_sub(k - one(T), n), k), isodd(k) ? -1 : 1)
    k > n && return zero(T)
    result, count = one(T), min(k, n - k)
    for i in one(T):count
        common = gcd(result, i)
        result, overflowed = mul_with_overflow(div(result, common), div(n - count + i, div(i, common)))
        overflowed && throw(OverflowError(LazyString("binomial(", n, ", ", k, ") overflows")))
    end
    return result
end
binomial(n::Integer, k::Integer) = binomial(promote(n, k)...)

function binomial(x::Number, k::Integer)
    result = one(x) / one(k)
    for i in 1:k
        result = result * (x - (i - 1)) / i
    end
    return k < 0 ? zero(result) : result
end

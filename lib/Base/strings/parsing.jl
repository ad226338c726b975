# Numbers from text. Each reader gives the number, or a function that makes the exception,
# so that `tryparse` builds no message.

function parse(::Type{T}, s::AbstractString; options...) where {T<:Number}
    result = read_number(T, dense(s); options...)
    result isa Function ? throw(result()) : result
end

function tryparse(::Type{T}, s::AbstractString; options...) where {T<:Number}
    result = read_number(T, dense(s); options...)
    result isa Function ? nothing : result
end

# A character's value as a digit; `base` or more if it is none.
function digit_value(c::AbstractChar, base::Integer)
    '0' <= c <= '9' && return c - '0'
    'A' <= c <= 'Z' && return c - 'A' + 10
    'a' <= c <= 'z' ? c - 'a' + (base <= 36 ? 10 : 36) : Int(base)
end

check_base(base::Integer) =
    2 <= base <= 62 || throw(ArgumentError("invalid base: base must be 2 ≤ base ≤ 62, got $base"))

function parse(::Type{T}, c::AbstractChar; base::Integer=10) where {T<:Integer}
    check_base(base)
    digit = digit_value(c, base)
    digit < base ? T(digit) : throw(ArgumentError("invalid base $base digit $(repr(c))"))
end

function prefixed_base(s::DenseString)
    ncodeunits(s) > 2 && s[1] == '0' || return 10
    s[2] == 'x' ? 16 : s[2] == 'o' ? 8 : s[2] == 'b' ? 2 : 10
end

function read_number(::Type{T}, s::DenseString; base::Union{Nothing,Integer}=nothing) where {T<:Integer}
    plain = T <: Signed && base === nothing ? Core.decimal_parse(s) : nothing
    plain isa Int && typemin(T) <= plain <= typemax(T) ? plain % T : read_integer(T, s, base)
end

@noinline function read_integer(::Type{T}, s::DenseString, base::Union{Nothing,Integer}) where {T<:Integer}
    base === nothing || check_base(base)
    body = strip(s)
    isempty(body) && return () -> ArgumentError("input string is empty or only contains whitespace")
    is_negative = T <: Signed && body[1] == '-'
    (is_negative || body[1] == '+') && (body = lstrip(between(body, 2, ncodeunits(body) + 1)))
    radix = base === nothing ? prefixed_base(body) : Int(base)
    base === nothing && radix != 10 && (body = between(body, 3, ncodeunits(body) + 1))
    isempty(body) && return () -> ArgumentError("premature end of integer: $(repr(s))")
    read_digits(T, s, body, radix, is_negative)
end

function read_digits(::Type{T}, s::DenseString, body::DenseString, base::Int, is_negative::Bool) where {T<:Integer}
    n = zero(T)
    for c in body
        digit = digit_value(c, base)
        isspace(c) && return () -> ArgumentError("extra characters after whitespace in $(repr(s))")
        digit < base || return () -> ArgumentError("invalid base $base digit $(repr(c)) in $(repr(s))")
        fits = is_negative ? n >= (typemin(T) + T(digit)) ÷ T(base) : n <= (typemax(T) - T(digit)) ÷ T(base)
        fits || return () -> OverflowError("overflow parsing $(repr(s))")
        n = is_negative ? n * T(base) - T(digit) : n * T(base) + T(digit)
    end
    n
end

function read_number(::Type{Bool}, s::DenseString; base::Union{Nothing,Integer}=nothing)
    word = strip(s)
    word in ("true", "1") && return true
    word in ("false", "0") && return false
    () -> ArgumentError(isempty(word) ? "input string is empty or only contains whitespace" :
                        "invalid Bool representation: $(repr(s))")
end

function read_number(::Type{T}, s::DenseString) where {T<:Union{Float16,Float32,Float64}}
    Wide = T === Float64 ? Float64 : Float32
    x = Core.float_parse(Wide, s)::Union{Nothing,Wide}
    x === nothing ? () -> ArgumentError("cannot parse $(repr(s)) as $T") : T(x)
end

function read_number(::Type{Rational{T}}, s::DenseString) where {T<:Integer}
    parts = map(part -> tryparse(T, part), split(s, occursin("//", s) ? "//" : "/"; limit=2))
    any(isnothing, parts) ? () -> ArgumentError("cannot parse $(repr(s)) as $(Rational{T})") : Rational{T}(parts...)
end

# The index of the sign that joins a real and an imaginary part.
function joining_sign(s::DenseString)
    for i in Iterators.reverse(eachindex(s))
        i > 1 && s[i] in ('+', '-') && !(s[prevind(s, i)] in ('e', 'E')) && return i
    end
    nothing
end

function read_number(::Type{Complex{T}}, s::DenseString) where {T<:Real}
    body = strip(s)
    unit = endswith(body, "im") ? 2 : endswith(body, ('i', 'j')) ? 1 : 0
    digits = chop(body; tail=unit)
    sign = unit == 0 ? nothing : joining_sign(digits)
    if sign === nothing
        re, im = unit == 0 ? (tryparse(T, digits), zero(T)) : (zero(T), tryparse(T, digits))
    else
        re, im = tryparse(T, between(digits, 1, sign)), tryparse(T, digits[sign] * lstrip(SubString(digits, sign + 1)))
    end
    re === nothing || im === nothing || return Complex{T}(re, im)
    () -> ArgumentError("cannot parse $(repr(s)) as $(Complex{T})")
end

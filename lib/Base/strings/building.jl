# Making strings out of other values and other strings.

# What `print` writes for a value, in a form that `Core.string_concat` takes.
text_of(x::Union{DenseString,Symbol,Char}) = x
text_of(x::BitInteger) = Core.integer_text(x)
text_of(x::Union{Float16,Float32}) = Core.float_text(x, false, 'e', false)

@noinline function text_of(x)
    io = IOBuffer()
    print(io, x)
    take_string!(io)
end

string() = ""
string(s::String) = s
string(a) = Core.string_concat(text_of(a))
string(a, b) = Core.string_concat(text_of(a), text_of(b))
string(a, b, c) = Core.string_concat(text_of(a), text_of(b), text_of(c))
string(a, b, c, d) = Core.string_concat(text_of(a), text_of(b), text_of(c), text_of(d))
string(a, b, c, d, e) = Core.string_concat(text_of(a), text_of(b), text_of(c), text_of(d), text_of(e))
string(a, b, c, d, e, f) = Core.string_concat(text_of(a), text_of(b), text_of(c), text_of(d), text_of(e), text_of(f))

@noinline function string(xs...)
    pieces = Vector{Any}(undef, nfields(xs))
    for i in 1:nfields(xs)
        pieces[i] = text_of(getfield(xs, i))
    end
    Core.string_concat(pieces...)
end

function string(n::Integer; base::Integer=10, pad::Integer=1)
    2 <= abs(base) <= 62 || throw(DomainError(base, "base must satisfy 2 ≤ abs(base) ≤ 62"))
    n isa Bool && base == 10 && pad == 1 && return n ? "true" : "false"
    text = base > 0 ? Core.integer_text(primitive_integer(n), Int(base)) : negative_base_text(n, Int(base))
    n == 0 && pad <= 0 && return ""
    ncodeunits(text) > pad && return text
    startswith(text, '-') ? '-' * lpad(SubString(text, 2), pad, '0') : lpad(text, pad, '0')
end
string(n::Int) = Core.integer_text(n)

primitive_integer(n::BitInteger) = n
primitive_integer(n::Integer) = Int128(n)
negative_base_text(n::Integer, base::Int) = join(Core.integer_text(Int(d), -base) for d in reverse(digits(n; base)))

const TextPiece = Union{AbstractString,AbstractChar}

*(a::TextPiece, rest::TextPiece...) = string(a, rest...)

function repeat(s::TextPiece, n::Integer)
    n < 0 && throw(ArgumentError("can't repeat a $(s isa AbstractChar ? "character" : "string") $n times"))
    Core.string_repeat(text_of(s), Int(n))
end

^(s::TextPiece, n::Integer) = repeat(s, n)

function join(io::IO, items, delimiter="", last=delimiter)
    next = iterate(items)
    is_first = true
    while next !== nothing
        item, state = next
        next = iterate(items, state)
        is_first || print(io, next === nothing ? last : delimiter)
        print(io, item)
        is_first = false
    end
end

join(items, delimiter="", last=delimiter) = sprint(io -> join(io, items, delimiter, last))

function map(f, s::AbstractString)
    io = IOBuffer()
    for c in s
        mapped = f(c)
        mapped isa AbstractChar || throw(ArgumentError(
            "map(f, s::AbstractString) requires f to return AbstractChar; " *
            "try map(f, collect(s)) or a comprehension instead"))
        print(io, mapped)
    end
    take_string!(io)
end

filter(keep, s::AbstractString) = sprint(io -> foreach(c -> keep(c) && print(io, c), s))
reverse(s::AbstractString) = join(Iterators.reverse(s))

function bitstring(x::T) where {T}
    isprimitivetype(T) || throw(ArgumentError("$T not a primitive type"))
    join(string(byte; base=2, pad=8) for byte in reverse(Core.bitcast(NTuple{sizeof(T),UInt8}, x)))
end

macro raw_str(s)
    s
end

macro b_str(s)
    codeunits(unescape_string(s))
end

String(s::LazyString) = string(s.parts...)
ncodeunits(s::LazyString) = ncodeunits(String(s))
codeunit(::LazyString) = UInt8
codeunit(s::LazyString, i::Integer) = codeunit(String(s), i)
isvalid(s::LazyString, i::Integer) = isvalid(String(s), i)
iterate(s::LazyString, i::Int) = iterate(String(s), i)

macro lazy_str(text)
    literal = Meta.parse("\"" * escape_raw_string(text) * "\"")
    Expr(:call, LazyString, (literal isa String ? (literal,) : map(esc, literal.args))...)
end

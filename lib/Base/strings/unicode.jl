# Character classes, letter case and display width, from utf8proc's tables.

module Unicode

using Base: ismalformed, isoverlong, between

export graphemes

# In the order of utf8proc_category_t, and then Julia's two for what is no code point.
const CATEGORIES = (
    "Cn" => "Other, not assigned", "Lu" => "Letter, uppercase", "Ll" => "Letter, lowercase",
    "Lt" => "Letter, titlecase", "Lm" => "Letter, modifier", "Lo" => "Letter, other", "Mn" => "Mark, nonspacing",
    "Mc" => "Mark, spacing combining", "Me" => "Mark, enclosing", "Nd" => "Number, decimal digit",
    "Nl" => "Number, letter", "No" => "Number, other", "Pc" => "Punctuation, connector", "Pd" => "Punctuation, dash",
    "Ps" => "Punctuation, open", "Pe" => "Punctuation, close", "Pi" => "Punctuation, initial quote",
    "Pf" => "Punctuation, final quote", "Po" => "Punctuation, other", "Sm" => "Symbol, math",
    "Sc" => "Symbol, currency", "Sk" => "Symbol, modifier", "So" => "Symbol, other", "Zs" => "Separator, space",
    "Zl" => "Separator, line", "Zp" => "Separator, paragraph", "Cc" => "Other, control", "Cf" => "Other, format",
    "Cs" => "Other, surrogate", "Co" => "Other, private use", "In" => "Invalid, too high",
    "Ma" => "Malformed, bad data")

const UNASSIGNED, UPPERCASE, TITLECASE, LAST_LETTER = 0, 1, 3, 5
const FIRST_NUMBER, LAST_NUMBER, FIRST_PUNCTUATION, LAST_PUNCTUATION = 9, 11, 12, 18
const SPACE, TOO_HIGH, MALFORMED = 23, 30, 31

category_code(code::Integer) =
    0 <= code <= 0x10ffff ? Int(ccall((:utf8proc_category, :kiln), Int32, (Int32,), code)) : TOO_HIGH
category_code(c::AbstractChar) = ismalformed(c) || isoverlong(c) ? MALFORMED : category_code(codepoint(c))
category_abbrev(c) = CATEGORIES[category_code(c)+1].first
category_string(c) = CATEGORIES[category_code(c)+1].second
isassigned(c) = UNASSIGNED < category_code(c) < TOO_HIGH

# Bits of utf8proc_option_t.
const STABLE, COMPAT, COMPOSE, DECOMPOSE, IGNORE, REJECTNA = 2, 4, 8, 16, 32, 64
const NLF2LS, NLF2PS, STRIPCC, CASEFOLD, LUMP, STRIPMARK = 128, 256, 512, 1024, 4096, 8192

function transform(s::String, options::Int)
    result = Ref{Ptr{UInt8}}(C_NULL)
    n = ccall((:utf8proc_map, :kiln), Int, (Ptr{UInt8}, Int, Ref{Ptr{UInt8}}, Int32), s, sizeof(s), result, options)
    n < 0 && error(unsafe_string(ccall((:utf8proc_errmsg, :kiln), Ptr{UInt8}, (Int,), n)))
    text = unsafe_string(result[], n)
    Libc.free(result[])
    text
end

function normalize(s::AbstractString, form::Symbol)
    form in (:NFC, :NFD, :NFKC, :NFKD) || throw(ArgumentError(":$form is not one of :NFC, :NFD, :NFKC, :NFKD"))
    normalize(s; stable=true, decompose=form in (:NFD, :NFKD), compat=form in (:NFKC, :NFKD))
end

function normalize(s::AbstractString; stable::Bool=false, compat::Bool=false, compose::Bool=true, decompose::Bool=false,
                   stripignore::Bool=false, rejectna::Bool=false, newline2ls::Bool=false, newline2ps::Bool=false,
                   newline2lf::Bool=false, stripcc::Bool=false, casefold::Bool=false, lump::Bool=false,
                   stripmark::Bool=false)
    newline2ls + newline2ps + newline2lf <= 1 || throw(ArgumentError("only one newline conversion may be specified"))
    compose || decompose || !(compat || stripmark) ||
        throw(ArgumentError("compat=true or stripmark=true require compose=true or decompose=true"))
    options = stable * STABLE | compat * COMPAT | (decompose ? DECOMPOSE : compose * COMPOSE) | stripignore * IGNORE |
              rejectna * REJECTNA | (newline2ls | newline2lf) * NLF2LS | (newline2ps | newline2lf) * NLF2PS |
              stripcc * STRIPCC | casefold * CASEFOLD | lump * LUMP | stripmark * STRIPMARK
    transform(String(s), options)
end

struct GraphemeIterator{S<:AbstractString}
    s::S
end

graphemes(s::AbstractString) = GraphemeIterator(s)

function is_grapheme_break(a::AbstractChar, b::AbstractChar, state::Ref{Int32})
    isvalid(a) && isvalid(b) || return true
    ccall((:utf8proc_grapheme_break_stateful, :kiln), Bool, (UInt32, UInt32, Ref{Int32}), a, b, state)
end

function Base.iterate(g::GraphemeIterator, start::Int=1)
    start > ncodeunits(g.s) && return nothing
    state = Ref{Int32}(0)
    previous, stop = iterate(g.s, start)
    while stop <= ncodeunits(g.s)
        c, next = iterate(g.s, stop)
        is_grapheme_break(previous, c, state) && break
        previous, stop = c, next
    end
    between(g.s, start, stop), stop
end

Base.length(g::GraphemeIterator) = count(_ -> true, g)
Base.eltype(::Type{GraphemeIterator{S}}) where {S} = S <: SubString ? S : SubString{S}

end

isascii(c::Char) = char_bits(c) & 0x80ffffff == 0
isascii(c::AbstractChar) = codepoint(c) < 0x80
isascii(s::AbstractString) = Core.string_is_ascii(dense(s))
isascii(units::AbstractVector{<:Integer}) = all(unit -> 0 <= unit < 0x80, units)

function ascii(s::AbstractString)
    i = findfirst(!isascii, s)
    i === nothing ? String(s) : throw(ArgumentError("invalid ASCII at index $i in $(repr(s))"))
end

isdigit(c::AbstractChar) = '0' <= c <= '9'
isxdigit(c::AbstractChar) = '0' <= c <= '9' || 'a' <= c <= 'f' || 'A' <= c <= 'F'
iscntrl(c::AbstractChar) = c <= '\x1f' || c == '\x7f' || (isvalid(c) && '\u80' <= c <= '\u9f')
isnumeric(c::AbstractChar) = Unicode.FIRST_NUMBER <= Unicode.category_code(c) <= Unicode.LAST_NUMBER
ispunct(c::AbstractChar) = Unicode.FIRST_PUNCTUATION <= Unicode.category_code(c) <= Unicode.LAST_PUNCTUATION
isprint(c::AbstractChar) = isascii(c) ? ' ' <= c <= '~' : Unicode.UPPERCASE <= Unicode.category_code(c) <= Unicode.SPACE
isspace(c::AbstractChar) =
    c == ' ' || '\t' <= c <= '\r' || (c >= '\u85' && (c == '\u85' || Unicode.category_code(c) == Unicode.SPACE))
isletter(c::AbstractChar) =
    isascii(c) ? 'a' <= c <= 'z' || 'A' <= c <= 'Z' :
    Unicode.UPPERCASE <= Unicode.category_code(c) <= Unicode.LAST_LETTER
islowercase(c::AbstractChar) =
    isascii(c) ? 'a' <= c <= 'z' : isvalid(c) && ccall((:utf8proc_islower, :kiln), Int32, (UInt32,), c) != 0
isuppercase(c::AbstractChar) =
    isascii(c) ? 'A' <= c <= 'Z' : isvalid(c) && ccall((:utf8proc_isupper, :kiln), Int32, (UInt32,), c) != 0

lowercase(c::T) where {T<:AbstractChar} =
    isascii(c) ? ('A' <= c <= 'Z' ? c + 32 : c) : T(ccall((:utf8proc_tolower, :kiln), UInt32, (UInt32,), c))
uppercase(c::T) where {T<:AbstractChar} =
    isascii(c) ? ('a' <= c <= 'z' ? c - 32 : c) : T(ccall((:utf8proc_toupper, :kiln), UInt32, (UInt32,), c))
titlecase(c::T) where {T<:AbstractChar} =
    isascii(c) ? uppercase(c) : T(ccall((:utf8proc_totitle, :kiln), UInt32, (UInt32,), c))

lowercase(s::AbstractString) = isascii(s) ? Core.string_ascii_case(dense(s), false) : map(lowercase, s)
uppercase(s::AbstractString) = isascii(s) ? Core.string_ascii_case(dense(s), true) : map(uppercase, s)
uppercasefirst(s::AbstractString) = isempty(s) ? "" : string(titlecase(s[1]), SubString(s, nextind(s, 1)))
lowercasefirst(s::AbstractString) = isempty(s) ? "" : string(lowercase(s[1]), SubString(s, nextind(s, 1)))

function titlecase(s::AbstractString; wordsep::Function=!isletter, strict::Bool=true)
    io = IOBuffer()
    starts_word = true
    for cluster in Unicode.graphemes(s)
        c = cluster[1]
        is_separator = wordsep(c)
        print(io, is_separator ? c : starts_word ? titlecase(c) : strict ? lowercase(c) : c)
        print(io, SubString(cluster, nextind(cluster, 1)))
        starts_word = is_separator
    end
    take_string!(io)
end

textwidth(s::TextPiece) = Core.string_width(text_of(s))

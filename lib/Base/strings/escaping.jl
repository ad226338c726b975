# Backslash escapes, as string literals have them.

const CONTROL_LETTERS = "abtnvfr" # for the codes 7 to 13

hex_text(n::Integer, pad::Int) = string(n; base=16, pad)

# How a character that can't be shown is written. `padded` keeps a following digit out of the escape.
function escape_sequence(c::Char, padded::Bool=false)
    ismalformed(c) || isoverlong(c) || return escape_sequence(codepoint(c), padded)
    join("\\x" * hex_text(codeunit(c, i), 2) for i in 1:ncodeunits(c))
end

function escape_sequence(code::UInt32, padded::Bool)
    code == 0 && return padded ? "\\x00" : "\\0"
    7 <= code <= 13 && return '\\' * CONTROL_LETTERS[code-6]
    code == 27 && return "\\e"
    code < 0x80 && return "\\x" * hex_text(code, 2)
    code <= 0xffff ? "\\u" * hex_text(code, padded ? 4 : 2) : "\\U" * hex_text(code, padded ? 8 : 4)
end

function escape_string(io::IO, s::AbstractString, esc=""; keep=(), ascii::Bool=false, fullhex::Bool=false)
    i = 1
    while i <= ncodeunits(s)
        c, i = iterate(s, i)
        if c in esc || (c == '\\' && !(c in keep))
            print(io, '\\', c)
        elseif c in keep || (isprint(c) && (isascii(c) || !ascii))
            print(io, c)
        else
            following = i <= ncodeunits(s) ? s[i] : ' '
            padded = c == '\0' ? '0' <= following <= '7' : fullhex || isxdigit(following)
            print(io, escape_sequence(Char(c), padded))
        end
    end
end

escape_string(s::AbstractString, esc=('"',); options...) = sprint(io -> escape_string(io, s, esc; options...))

# Reads up to `most` digits at index `i`, and gives their value and the next index.
function read_escape_digits(s::AbstractString, i::Int, base::Int, most::Int)
    value, stop = 0, min(i + most, ncodeunits(s) + 1)
    while i < stop && digit_value(s[i], base) < base
        value, i = value * base + digit_value(s[i], base), i + 1
    end
    value, i
end

# Writes what the escape whose letter is at index `i` stands for, and gives the index after it.
function unescape_one(io::IO, s::AbstractString, i::Int)
    c, next = iterate(s, i)
    if c in ('x', 'u', 'U')
        value, stop = read_escape_digits(s, next, 16, c == 'x' ? 2 : c == 'u' ? 4 : 8)
        kind = c == 'x' ? "hex (\\x)" : "unicode (\\$c)"
        (stop == next || value > 0x10ffff) && throw(ArgumentError("invalid $kind escape sequence"))
        write(io, c == 'x' ? UInt8(value) : Char(value))
        return stop
    elseif '0' <= c <= '7'
        value, stop = read_escape_digits(s, i, 8, 3)
        value > 255 && throw(ArgumentError("octal escape sequence out of range"))
        write(io, UInt8(value))
        return stop
    end
    control = findfirst(c, CONTROL_LETTERS)
    control !== nothing || c in ('e', '\\', '"') || throw(ArgumentError("invalid escape sequence \\$c"))
    print(io, control !== nothing ? Char(control + 6) : c == 'e' ? '\e' : c)
    next
end

function unescape_string(io::IO, s::AbstractString, keep=())
    i = 1
    while i <= ncodeunits(s)
        c, i = iterate(s, i)
        if c != '\\' || i > ncodeunits(s)
            print(io, c)
        elseif s[i] in keep
            print(io, c, s[i])
            i = nextind(s, i)
        else
            i = unescape_one(io, s, i)
        end
    end
end

unescape_string(s::AbstractString, keep=()) = sprint(unescape_string, s, keep)

# In a raw literal, backslashes are special only before the delimiter, which also ends the text.
function escape_raw_string(io::IO, s::AbstractString, delimiter::Char='"')
    slashes = 0
    for c in s
        c == delimiter && print(io, '\\'^(slashes + 1))
        slashes = c == '\\' ? slashes + 1 : 0
        print(io, c)
    end
    print(io, '\\'^slashes)
end

escape_raw_string(s::AbstractString, delimiter::Char='"') = sprint(escape_raw_string, s, delimiter)

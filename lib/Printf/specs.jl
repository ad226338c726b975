# Reading a format: `%[flags][width][.precision][length]letter`, with text in between.

const UNSPECIFIED, FROM_ARGUMENT = -1, -2

# `kind` is :integer, :float, :string, :char or :pointer.
struct Spec{kind}
    letter::Char
    flags::String
    width::Int
    precision::Int
    c_format::String # for floats
end

function Spec{kind}(letter::Char, flags::String, width::Int, precision::Int) where {kind}
    Spec{kind}(letter, flags, width, precision, string('%', flags, "*.*", kind === :float ? letter : 'f'))
end

struct InvalidFormatStringError <: Exception
    message::String
    format::String
end

Base.showerror(io::IO, e::InvalidFormatStringError) =
    print(io, "InvalidFormatStringError: ", e.message, "\n    ", repr(e.format))

const KINDS = ("diuxXo" => :integer, "eEfFgGaA" => :float, "sS" => :string, "cC" => :char, "p" => :pointer)

skip_while(test, text::String, i::Int) = something(findnext(!test, text, i), sizeof(text) + 1)

function parse_count(text::String, i::Int)
    Core.string_has_at(text, '*', i - 1) && return FROM_ARGUMENT, i + 1
    stop = skip_while(isdigit, text, i)
    stop == i ? 0 : parse(Int, text[i:stop-1]), stop
end

# The conversion that starts at index `i`, after its percent sign, and the index after it.
function parse_spec(text::String, i::Int)
    stop = skip_while(in("-+ 0#"), text, i)
    flags = text[i:stop-1]
    width, i = parse_count(text, stop)
    precision, i = Core.string_has_at(text, '.', i - 1) ? parse_count(text, i + 1) : (UNSPECIFIED, i)
    i = skip_while(in("hlLqjzt"), text, i)
    i > sizeof(text) && throw(InvalidFormatStringError("Format specifier is incomplete", text))
    letter = text[i]
    for (letters, kind) in KINDS
        letter in letters && return Spec{kind}(letter, flags, width, precision), i + 1
    end
    throw(InvalidFormatStringError("'$letter' is not a valid type specifier", text))
end

function parse_format(text::String)
    pieces, i = Union{String,Spec}[], 1
    while i <= sizeof(text)
        percent = something(findnext('%', text, i), sizeof(text) + 1)
        percent > i && push!(pieces, Core.string_slice(text, i - 1, percent - i))
        percent > sizeof(text) && break
        piece, i = Core.string_has_at(text, '%', percent) ? ("%", percent + 2) : parse_spec(text, percent + 1)
        push!(pieces, piece)
    end
    pieces
end

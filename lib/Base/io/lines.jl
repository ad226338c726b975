# Reading text up to a delimiter, and line by line.

# The text up to and with the next `delimiter`, or else to the end.
function read_through(io::IO, delimiter::UInt8)
    bytes = UInt8[]
    while !eof(io)
        push!(bytes, read(io, UInt8))
        bytes[end] == delimiter && break
    end
    String(bytes)
end

function read_through(io::IO, delimiter::String)
    isempty(delimiter) && return ""
    last_byte = codeunit(delimiter, sizeof(delimiter))
    text = IOBuffer()
    while !eof(io)
        write(text, read_through(io, last_byte))
        Core.string_has_at(text.data, delimiter, text.size - sizeof(delimiter)) && break
    end
    take_string!(text)
end

function readuntil(io::IO, delimiter::TextPiece; keep::Bool=false)
    ending = string(delimiter)
    text = read_through(io, ending)
    kept = sizeof(text) - sizeof(ending)
    keep || !Core.string_has_at(text, ending, kept) ? text : Core.string_slice(text, 0, kept)
end

readuntil(io::IO, delimiter::UInt8; keep::Bool=false) = readuntil(io, [delimiter]; keep)
readuntil(io::IO, delimiter::AbstractVector{UInt8}; keep::Bool=false) =
    Vector{UInt8}(readuntil(io, String(collect(delimiter)); keep))

function readline(io::IO=stdin; keep::Bool=false)
    line = read_through(io, 0x0a)
    n = ncodeunits(line)
    (keep || n == 0 || byte_at(line, n) != 0x0a) && return line
    Core.string_slice(line, 0, n > 1 && byte_at(line, n - 1) == 0x0d ? n - 2 : n - 1)
end

copyuntil(out::IO, source, delimiter; keep::Bool=false) = (write(out, readuntil(source, delimiter; keep)); out)
copyline(out::IO, source; keep::Bool=false) = (write(out, readline(source; keep)); out)
readchomp(source) = chomp(read(source, String))
readlines(source=stdin; keep::Bool=false) = collect(eachline(source; keep))

struct EachLine{I<:IO}
    stream::I
    ondone::Function
    keep::Bool
end

eachline(io::IO=stdin; keep::Bool=false) = EachLine(io, () -> nothing, keep)
eltype(::Type{<:EachLine}) = String
IteratorSize(::Type{<:EachLine}) = SizeUnknown()
isempty(lines::EachLine) = eof(lines.stream)
last(lines::EachLine) = last(collect(lines))
Iterators.reverse(lines::EachLine) = Iterators.reverse(collect(lines))

function iterate(lines::EachLine, _=nothing)
    eof(lines.stream) || return readline(lines.stream; lines.keep), nothing
    lines.ondone()
    nothing
end

function countlines(io::IO; eol::AbstractChar='\n')
    isascii(eol) || throw(ArgumentError("only ASCII line terminators are supported"))
    count = 0
    while !eof(io)
        read_through(io, UInt8(eol))
        count += 1
    end
    count
end

function skipchars(unwanted, io::IO; linecomment=nothing)
    while !eof(io)
        c = peek(io, Char)
        c === linecomment ? readline(io) : unwanted(c) ? read(io, Char) : break
    end
    io
end

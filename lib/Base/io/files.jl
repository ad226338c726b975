# Files and the standard streams, over C's stdio.

struct SystemError <: Exception
    prefix::String
    errnum::Int32
    extrainfo::Any
end

SystemError(prefix::AbstractString, errnum::Integer=Libc.errno()) = SystemError(prefix, errnum, nothing)

systemerror(prefix, failed::Bool; extrainfo=nothing) = failed ? systemerror(prefix; extrainfo) : nothing
systemerror(prefix, errnum::Int32=Libc.errno(); extrainfo=nothing) =
    throw(SystemError(string(prefix), errnum, extrainfo))

struct RawFD
    number::Int32
end

convert(::Type{Int32}, descriptor::RawFD) = descriptor.number

# `file` is the FILE* as an Int; 0, 1 and 2 stand for the standard streams, and -1 for a closed one.
abstract type CStream <: IO end

mutable struct StandardStream <: CStream
    file::Int # a copy of the original while the stream is redirected
    const name::String
    const number::Int
    mark::Int
end

mutable struct IOStream <: CStream
    file::Int
    const name::String
    const owner::Core.Resource
    const readable::Bool
    const writable::Bool
    mark::Int
end

IOStream(file::Ptr{Nothing}, name::String, readable::Bool, writable::Bool) =
    IOStream(Int(file), name, Core.file_owner(file), readable, writable, -1)

const STANDARD_STREAMS = (StandardStream(0, "<stdin>", 0, -1), StandardStream(1, "<stdout>", 1, -1),
                          StandardStream(2, "<stderr>", 2, -1))

global stdin::IO = STANDARD_STREAMS[1]
global stdout::IO = STANDARD_STREAMS[2]
global stderr::IO = STANDARD_STREAMS[3]

isopen(io::CStream) = io.file >= 0
isreadable(io::StandardStream) = io.number == 0
iswritable(io::StandardStream) = io.number != 0
isreadable(io::IOStream) = io.readable && isopen(io)
iswritable(io::IOStream) = io.writable && isopen(io)

readable_file(io::CStream) = isreadable(io) ? io.file : throw(ArgumentError("read failed, IOStream is not readable"))
writable_file(io::StandardStream) = io.file
writable_file(io::IOStream) = iswritable(io) ? io.file : throw(ArgumentError("write failed, IOStream is not writeable"))
unsafe_convert(::Type{Ptr{Nothing}}, io::CStream) =
    isopen(io) ? Ptr{Nothing}(Core.file_pointer(io.file)) : throw(ArgumentError("$(io.name) is closed"))

# The builtins report a failure as minus its error number.
@noinline throw_file_error(io::CStream, action::String, result::Int) = throw(SystemError("$action $(io.name)", -result))

function write(io::CStream, s::DenseString)
    count = Core.file_write(writable_file(io), s)
    count < 0 ? throw_file_error(io, "writing to", count) : count
end

function unsafe_write(io::CStream, p::Ptr{UInt8}, n::UInt)
    count = Core.file_write(writable_file(io), p, Int(n))
    count < 0 ? throw_file_error(io, "writing to", count) : count
end

write(io::CStream, byte::UInt8) = unsafe_write(io, Ref(byte), 1)

function read_upto!(io::CStream, p::Ptr{UInt8}, n::Int)
    count = Core.file_read(readable_file(io), p, n)
    count < 0 ? throw_file_error(io, "reading from", count) : count
end

function unsafe_read(io::CStream, p::Ptr{UInt8}, n::UInt)
    read_upto!(io, p, Int(n)) == n || throw(EOFError())
    nothing
end

const END_OF_FILE = 256

function next_byte(io::CStream, consume::Bool)
    byte = Core.file_byte(readable_file(io), consume)
    byte < 0 ? throw_file_error(io, "reading from", byte) : byte
end

byte_or_throw(byte::Int) = byte == END_OF_FILE ? throw(EOFError()) : byte % UInt8
read(io::CStream, ::Type{UInt8}) = byte_or_throw(next_byte(io, true))
peek(io::CStream, ::Type{UInt8}) = byte_or_throw(next_byte(io, false))
eof(io::CStream) = !isreadable(io) || next_byte(io, false) == END_OF_FILE

function read_through(io::CStream, delimiter::UInt8)
    text = Core.file_read_through(readable_file(io), delimiter)
    Core.keep_alive(io)
    text isa String ? text : throw_file_error(io, "reading from", text::Int)
end

function flush(io::CStream)
    iswritable(io) && systemerror("flush", ccall(:fflush, Cint, (Ptr{Cvoid},), io) != 0)
    nothing
end

close(io::StandardStream) = flush(io)

function close(io::IOStream)
    isopen(io) || return nothing
    file = unsafe_convert(Ptr{Nothing}, io)
    io.file, io.owner.handle = -1, C_NULL
    systemerror("close", ccall(:fclose, Cint, (Ptr{Cvoid},), file) != 0)
end

descriptor(io::CStream) = ccall(:fileno, Cint, (Ptr{Cvoid},), io)
fd(io::CStream) = RawFD(descriptor(io))
is_terminal(io::CStream) = isopen(io) && ccall(:isatty, Cint, (Cint,), descriptor(io)) == 1

const SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2

function seek_from(io::CStream, n::Integer, origin::Int)
    systemerror("seek", ccall(:fseek, Cint, (Ptr{Cvoid}, Clong, Cint), io, n, origin) != 0)
    io
end

seek(io::CStream, n::Integer) = seek_from(io, n, SEEK_SET)
skip(io::CStream, n::Integer) = seek_from(io, n, SEEK_CUR)
seekend(io::CStream) = seek_from(io, 0, SEEK_END)
bytesavailable(io::CStream) = eof(io) ? 0 : isfile(stat(io)) ? filesize(io) - position(io) : 1

function position(io::CStream)
    offset = ccall(:ftell, Clong, (Ptr{Cvoid},), io)
    systemerror("position", offset < 0)
    offset
end

function truncate(io::IOStream, n::Integer)
    flush(io)
    systemerror("truncate", ccall(:ftruncate, Cint, (Cint, Clong), descriptor(io), n) != 0)
    position(io) > n ? seek(io, n) : io
end

const O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND, O_CLOEXEC = 0o1, 0o2, 0o100, 0o1000, 0o2000, 0o2000000
const F_GETFL = 3

function open_descriptor(number::Integer, name::String, readable::Bool, writable::Bool)
    file = ccall(:fdopen, Ptr{Cvoid}, (Cint, Cstring), number, !writable ? "r" : readable ? "r+" : "w")
    systemerror("opening $name", file == C_NULL)
    IOStream(file, name, readable, writable)
end

fdio(number::Integer, own::Bool=false) = fdio("<fd $number>", number, own)

function fdio(name::AbstractString, number::Integer, own::Bool=false)
    access = ccall(:fcntl, Cint, (Cint, Cint), number, F_GETFL) & (O_WRONLY | O_RDWR)
    open_descriptor(own ? number : ccall(:dup, Cint, (Cint,), number), String(name), access != O_WRONLY, access != 0)
end

function open(path::AbstractString; lock::Bool=true, options...)
    mode = open_flags(; options...)
    access = !mode.write ? 0 : mode.read ? O_RDWR : O_WRONLY
    flags = access | mode.create * O_CREAT | mode.truncate * O_TRUNC | mode.append * O_APPEND | O_CLOEXEC
    number = ccall(:open, Cint, (Cstring, Cint, Cuint...), path, flags, 0o666)
    number < 0 && (errnum = Libc.errno(); throw(SystemError("opening file $(repr(String(path)))", errnum)))
    io = open_descriptor(number, "<file $path>", mode.read || !mode.write, mode.write)
    mode.append && isfile(stat(io)) ? seekend(io) : io
end

function open(path::AbstractString, mode::AbstractString; lock::Bool=true)
    mode in ("r", "r+", "w", "w+", "a", "a+") || throw(ArgumentError("invalid open mode: $mode"))
    kind, both = mode[1], endswith(mode, '+')
    open(path; read=kind == 'r' || both, write=kind != 'r' || both, truncate=kind == 'w', append=kind == 'a')
end

function open(f::Function, args...; options...)
    io = open(args...; options...)
    try
        f(io)
    finally
        close(io)
    end
end

write(path::AbstractString, x, others...) = open(io -> write(io, x, others...), path, "w")
read(path::AbstractString, args...) = open(io -> read(io, args...), path)
read!(path::AbstractString, a) = open(io -> read!(io, a), path)
readline(path::AbstractString; keep::Bool=false) = open(io -> readline(io; keep), path)
readuntil(path::AbstractString, delimiter; keep::Bool=false) = open(io -> readuntil(io, delimiter; keep), path)
countlines(path::AbstractString; eol::AbstractChar='\n') = open(io -> countlines(io; eol), path)

function eachline(path::AbstractString; keep::Bool=false)
    io = open(path)
    EachLine(io, () -> close(io), keep)
end

# A stream in memory.

mutable struct IOBuffer <: IO
    data::Vector{UInt8} # may be longer than the contents
    size::Int
    offset::Int # of the next byte to read or write
    maxsize::Int
    mark::Int
    readable::Bool
    writable::Bool
    seekable::Bool
    append::Bool
end

const FIRST_CAPACITY = 48

IOBuffer() = Core.new(IOBuffer, Vector{UInt8}(undef, FIRST_CAPACITY), 0, 0, typemax(Int), -1, true, true, true, false)

function IOBuffer(data::AbstractVector{UInt8}; maxsize::Integer=typemax(Int), sizehint=nothing, options...)
    maxsize >= 0 || throw(ArgumentError("negative maxsize"))
    mode = open_flags(; options...)
    data isa Vector{UInt8} || !mode.write ||
        throw(ArgumentError("Kiln's IOBuffer can write into a Vector{UInt8}, but not into a $(typeof(data))"))
    bytes = data isa Vector{UInt8} ? data : collect(data)
    IOBuffer(bytes, mode.truncate ? 0 : length(bytes), 0, maxsize, -1, mode.read, mode.write, true, mode.append)
end

# The keyword form of `IOBuffer()`, which is too common to go through it.
Core.kwcall(options::NamedTuple, ::Type{IOBuffer}) = IOBuffer(UInt8[]; read=true, write=true, options...)

IOBuffer(s::AbstractString) = IOBuffer(Vector{UInt8}(String(s)))
PipeBuffer(data::AbstractVector{UInt8}=UInt8[]; maxsize::Integer=typemax(Int)) =
    IOBuffer(data, length(data), 0, maxsize, -1, true, true, false, true)

# What `open` does, given the keywords that were set.
function open_flags(; read=nothing, write=nothing, create=nothing, truncate=nothing, append=nothing)
    only_writes = write === true && read !== true && append !== true
    truncate = something(truncate, only_writes)
    append = something(append, false)
    create = something(create, only_writes || truncate || append)
    write = something(write, truncate || append)
    (; read=something(read, !write), write, create, truncate, append)
end

copy(io::IOBuffer) =
    IOBuffer(copy(io.data), io.size, io.offset, io.maxsize, io.mark, io.readable, io.writable, io.seekable, io.append)

isopen(io::IOBuffer) = io.readable || io.writable || io.seekable
isreadable(io::IOBuffer) = io.readable
iswritable(io::IOBuffer) = io.writable
eof(io::IOBuffer) = io.offset >= io.size
position(io::IOBuffer) = io.offset
bytesavailable(io::IOBuffer) = io.size - io.offset
closewrite(io::IOBuffer) = (io.writable = false; nothing)
seekend(io::IOBuffer) = (io.offset = io.size; io)
skip(io::IOBuffer, n::Integer) = n < 0 ? seek(io, io.offset + n) : (io.offset = min(io.offset + n, io.size); io)

function close(io::IOBuffer)
    io.readable = io.writable = io.seekable = false
    io.data, io.size, io.offset, io.maxsize, io.mark = UInt8[], 0, 0, 0, -1
    nothing
end

function seek(io::IOBuffer, n::Integer)
    io.seekable || 0 <= io.mark == n || throw(ArgumentError("seek failed, IOBuffer is not seekable and is not marked"))
    io.offset = clamp(n, 0, io.size)
    io
end

reset(io::IOBuffer) =
    ismarked(io) ? (io.offset = io.mark; io.mark = -1; io.offset) : throw(ArgumentError("IOBuffer not marked"))

function peek(io::IOBuffer, ::Type{T}) where {T}
    start = io.offset
    x = read(io, T)
    io.offset = start
    x
end

function truncate(io::IOBuffer, n::Integer)
    io.writable || throw(ArgumentError("truncate failed, IOBuffer is not writeable"))
    0 <= n <= io.maxsize || throw(ArgumentError("truncate failed, $n bytes is outside the IOBuffer's limits"))
    n > length(io.data) && resize!(io.data, n)
    io.data[io.size+1:n] .= 0x00
    io.size, io.offset = n, min(io.offset, n)
    io
end

function unsafe_write(io::IOBuffer, p::Ptr{UInt8}, n::UInt)
    io.writable || throw(ArgumentError("ensureroom failed, IOBuffer is not writeable"))
    start = io.append ? io.size : io.offset
    count = max(0, min(Core.bitcast(Int, n), io.maxsize - start))
    stop = start + count
    data = io.data
    stop > length(data) && resize!(data, min(io.maxsize, 2stop + 32))
    Core.memory_copy!(Core.add_ptr(data.ptr, start), p, count)
    stop > io.size && (io.size = stop)
    io.append || (io.offset = stop)
    count
end

function write(io::IOBuffer, byte::UInt8)
    stop = io.offset + 1
    io.writable && !io.append && stop <= length(io.data) && stop <= io.maxsize || return unsafe_write(io, Ref(byte), 1)
    @inbounds io.data[stop] = byte
    io.offset, io.size = stop, max(io.size, stop)
    1
end

write(io::IOBuffer, c::Char) = isascii(c) ? write(io, (char_bits(c) >> 24) % UInt8) : write(io, Core.string_concat(c))

function write(io::IOBuffer, s::String)
    count = unsafe_write(io, Core.data_pointer(s), Core.bitcast(UInt, Core.string_length(s)))
    Core.keep_alive(s)
    count
end

check_readable(io::IOBuffer) = io.readable || throw(ArgumentError("read failed, IOBuffer is not readable"))

function read(io::IOBuffer, ::Type{UInt8})
    check_readable(io)
    eof(io) ? throw(EOFError()) : io.data[io.offset+=1]
end

function read_upto!(io::IOBuffer, p::Ptr{UInt8}, n::Int)
    check_readable(io)
    count = min(n, bytesavailable(io))
    Core.memory_copy!(p, io.data.ptr + io.offset, count)
    io.offset += count
    count
end

function unsafe_read(io::IOBuffer, p::Ptr{UInt8}, n::UInt)
    check_readable(io)
    n <= bytesavailable(io) || throw(EOFError())
    read_upto!(io, p, Int(n))
    nothing
end

function read_through(io::IOBuffer, delimiter::UInt8)
    check_readable(io)
    found = Core.string_find(io.data, Core.bitcast(Char, UInt32(delimiter) << 24), io.offset)
    start, io.offset = io.offset, 0 <= found < io.size ? found + 1 : io.size
    Core.string_slice(io.data, start, io.offset - start)
end

function take!(io::IOBuffer)
    bytes = io.data[(io.seekable ? 1 : io.offset + 1):io.size]
    io.writable && (io.size = io.offset = 0)
    io.mark = -1
    bytes
end

function take_string!(io::IOBuffer)
    text = Core.string_slice(io.data, 0, io.size)
    io.size = io.offset = 0
    text
end

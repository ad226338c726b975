# What every stream can do, given `write(io, ::UInt8)`, `read(io, UInt8)` and `eof`.

function eof end
function close end
function closewrite end
function position end
function seek end
function seekend end
function skip end
function bytesavailable end

flush(::IO) = nothing
lock(::IO) = nothing
unlock(::IO) = nothing
isopen(::IO) = true
isreadable(io::IO) = isopen(io)
iswritable(io::IO) = isopen(io)
isreadonly(io::IO) = isreadable(io) && !iswritable(io)
seekstart(io::IO) = seek(io, 0)
readavailable(io::IO) = read(io, bytesavailable(io))

const ENDIAN_BOM = 0x04030201
ntoh(x) = bswap(x)
hton(x) = bswap(x)
ltoh(x) = x
htol(x) = x

write(io::IO, ::UInt8) = error(typeof(io), " does not support byte I/O")
read(io::IO, ::Type{UInt8}) = error(typeof(io), " does not support byte I/O")

function unsafe_write(io::IO, p::Ptr{UInt8}, n::UInt)
    written = 0
    for i in 1:n
        written += write(io, unsafe_load(p, i))
    end
    written
end

function unsafe_read(io::IO, p::Ptr{UInt8}, n::UInt)
    for i in 1:n
        unsafe_store!(p, read(io, UInt8), i)
    end
end

unsafe_write(io::IO, p::Ptr, n::Integer) = unsafe_write(io, Ptr{UInt8}(p), UInt(n))
unsafe_read(io::IO, p::Ptr, n::Integer) = unsafe_read(io, Ptr{UInt8}(p), UInt(n))
unsafe_write(io::IO, r::RefValue, n::Integer) = GC.@preserve r unsafe_write(io, Core.data_pointer(r), n)
unsafe_read(io::IO, r::RefValue, n::Integer) = GC.@preserve r unsafe_read(io, Core.data_pointer(r), n)

const BinaryNumber = Union{BitInteger,IEEEFloat}

write(io::IO, s::DenseString) = GC.@preserve s unsafe_write(io, pointer(s), UInt(sizeof(s)))
write(io::IO, s::AbstractString) = write(io, String(s))
write(io::IO, s::Union{Symbol,Char}) = write(io, Core.string_concat(s))
write(io::IO, x::BinaryNumber) = unsafe_write(io, Ref(x), sizeof(x))
write(io::IO, x::Bool) = write(io, UInt8(x))
write(io::IO, p::Ptr) = write(io, UInt(p))
write(io::IO, z::Complex) = write(io, real(z), imag(z))
write(io::IO, x::Rational) = write(io, numerator(x), denominator(x))
write(io::IO, r::RefValue{T}) where {T} = isbitstype(T) ? unsafe_write(io, r, sizeof(T)) : write(io, r[])
write(io::IO, from::IO) = write(io, read(from))
write(io::IO, a, b, others...) = sum(x -> write(io, x), (a, b, others...))
write(io::IO, a::AbstractArray) = write(io, Array(a))

function write(io::IO, a::Array{T}) where {T}
    isbitstype(T) || error("`write` is not supported on non-isbits arrays")
    GC.@preserve a unsafe_write(io, pointer(a), sizeof(a))
end

# In a stream, a BitArray has one bit for each element, in whole words.
function write(io::IO, bits::BitArray)
    words = zeros(UInt64, cld(length(bits), 64))
    for i in 0:length(bits)-1
        words[i>>6+1] |= UInt64(bits[i+1]) << (i & 63)
    end
    write(io, words)
end

function read!(io::IO, bits::BitArray)
    words = read!(io, Vector{UInt64}(undef, cld(length(bits), 64)))
    for i in 0:length(bits)-1
        bits[i+1] = isodd(words[i>>6+1] >> (i & 63))
    end
    bits
end

read(io::IO, ::Type{T}) where {T<:BinaryNumber} = read!(io, Ref{T}(0))[]
read(io::IO, ::Type{Bool}) = read(io, UInt8) != 0
read(io::IO, ::Type{Ptr{T}}) where {T} = Ptr{T}(read(io, UInt))
read(io::IO, ::Type{Complex{T}}) where {T<:Real} = Complex{T}(read(io, T), read(io, T))
read(io::IO, ::Type{Rational{T}}) where {T<:Integer} = read(io, T) // read(io, T)
read(io::IO, ::Type{String}) = String(read(io))

function read(io::IO, ::Type{Char})
    lead = read(io, UInt8)
    bits = UInt32(lead) << 24
    for k in 1:(0xc0 <= lead < 0xf8 ? leading_ones(lead) - 1 : 0)
        (eof(io) || !is_continuation(peek(io))) && break
        bits |= UInt32(read(io, UInt8)) << (24 - 8k)
    end
    Core.bitcast(Char, bits)
end

read!(io::IO, r::RefValue{T}) where {T} = (unsafe_read(io, r, sizeof(T)); r)
read!(io::IO, a::AbstractArray{T}) where {T} = copyto!(a, read!(io, Array{T}(undef, size(a))))

function read!(io::IO, a::Array{T}) where {T}
    isbitstype(T) || return map!(_ -> read(io, T), a, eachindex(a))
    GC.@preserve a unsafe_read(io, pointer(a), sizeof(a))
    a
end

# Reads up to `n` bytes, and gives their number, which is less only at the end.
function read_upto!(io::IO, p::Ptr{UInt8}, n::Int)
    count = 0
    while count < n && !eof(io)
        unsafe_store!(p, read(io, UInt8), count += 1)
    end
    count
end

function readbytes!(io::IO, bytes::Vector{UInt8}, limit::Integer=length(bytes); all::Bool=true)
    original, count = length(bytes), 0
    while count < limit
        count == length(bytes) && resize!(bytes, min(limit, max(2count, 4096)))
        wanted = Int(min(limit, length(bytes))) - count
        got = GC.@preserve bytes read_upto!(io, pointer(bytes) + count, wanted)
        count += got
        got < wanted && break
    end
    resize!(bytes, max(original, count))
    count
end

function read(io::IO, limit::Integer=typemax(Int); all::Bool=true)
    bytes = UInt8[]
    readbytes!(io, bytes, limit)
    bytes
end

peek(io::IO) = peek(io, UInt8)

function peek(io::IO, ::Type{T}) where {T}
    start = position(io)
    try
        read(io, T)
    finally
        seek(io, start)
    end
end

# A stream that can be marked has a field `mark`, which is -1 while it is not.
mark(io::IO) = io.mark = position(io)
ismarked(io::IO) = io.mark >= 0
unmark(io::IO) = ismarked(io) && (io.mark = -1; true)

function reset(io::IO)
    ismarked(io) || throw(ArgumentError("$(typeof(io)) not marked"))
    place, io.mark = io.mark, -1
    seek(io, place)
    place
end

struct ReadEachIterator{T,I<:IO}
    stream::I
end

readeach(io::I, ::Type{T}) where {T,I<:IO} = ReadEachIterator{T,I}(io)
iterate(items::ReadEachIterator{T}, _=nothing) where {T} =
    eof(items.stream) ? nothing : (read(items.stream, T), nothing)
eltype(::Type{<:ReadEachIterator{T}}) where {T} = T
IteratorSize(::Type{<:ReadEachIterator}) = SizeUnknown()

struct DevNull <: IO end
const devnull = DevNull()

write(::DevNull, ::UInt8) = 1
unsafe_write(::DevNull, ::Ptr{UInt8}, n::UInt) = Int(n)
read(::DevNull, ::Type{UInt8}) = throw(EOFError())
eof(::DevNull) = true
close(::DevNull) = nothing
bytesavailable(::DevNull) = 0

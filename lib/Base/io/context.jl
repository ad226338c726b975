# Streams that stand for another, and the properties that tell `show` how to print.

abstract type AbstractPipe <: IO end

function pipe_reader end
function pipe_writer end

write(io::AbstractPipe, byte::UInt8) = write(pipe_writer(io), byte)
write(io::AbstractPipe, s::DenseString) = write(pipe_writer(io), s)
unsafe_write(io::AbstractPipe, p::Ptr{UInt8}, n::UInt) = unsafe_write(pipe_writer(io), p, n)
read(io::AbstractPipe, ::Type{UInt8}) = read(pipe_reader(io), UInt8)
peek(io::AbstractPipe, ::Type{T}) where {T} = peek(pipe_reader(io), T)
unsafe_read(io::AbstractPipe, p::Ptr{UInt8}, n::UInt) = unsafe_read(pipe_reader(io), p, n)
read_upto!(io::AbstractPipe, p::Ptr{UInt8}, n::Int) = read_upto!(pipe_reader(io), p, n)
read_through(io::AbstractPipe, delimiter::UInt8) = read_through(pipe_reader(io), delimiter)
isopen(io::AbstractPipe) = isopen(pipe_writer(io)) || isopen(pipe_reader(io))
close(io::AbstractPipe) = (close(pipe_writer(io)); close(pipe_reader(io)))

for f in (:flush, :iswritable)
    @eval $f(io::AbstractPipe) = $f(pipe_writer(io))
end

for f in (:eof, :isreadable, :bytesavailable, :position)
    @eval $f(io::AbstractPipe) = $f(pipe_reader(io))
end

# A list whose newer entries hide older ones.
struct Property
    key::Symbol
    value::Any
    older::Union{Nothing,Property}
end

struct IOContext{I<:IO} <: AbstractPipe
    io::I
    properties::Union{Nothing,Property}
end

pipe_reader(io::IOContext) = io.io
pipe_writer(io::IOContext) = io.io

plain_stream(io::IO) = io
plain_stream(io::IOContext) = io.io
properties(io::IO) = get(io, :color, false) ? Property(:color, true, nothing) : nothing
properties(io::IOContext) = io.properties

IOContext(io::IO) = IOContext(plain_stream(io), properties(io))
IOContext(io::IO, context::IO) = IOContext(plain_stream(io), properties(context))
IOContext(io::IO, pair::Pair) = IOContext(plain_stream(io), Property(pair.first, pair.second, properties(io)))
IOContext(io::IO, pair::Pair, others::Pair...) = IOContext(IOContext(io, pair), others...)

get(::IO, key, default) = default

function get(io::IOContext, key, default)
    entry = io.properties
    while entry !== nothing
        entry.key === key && return entry.value
        entry = entry.older
    end
    default
end

haskey(io::IO, key) = get(io, key, NotGiven()) !== NotGiven()
getindex(io::IO, key) = haskey(io, key) ? get(io, key, nothing) : throw(KeyError(key))

keys(io::IO) = property_keys(properties(io))
property_keys(::Nothing) = Symbol[]
property_keys(entry::Property) = pushfirst!(property_keys(entry.older), entry.key)

function in(pair::Pair, io::IO)
    entry = properties(io)
    while entry !== nothing && !(entry.key === pair.first && entry.value === pair.second)
        entry = entry.older
    end
    entry !== nothing
end

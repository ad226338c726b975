# String and SubString, whose UTF-8 bytes lie side by side, where the builtins can work on them.

struct SubString{T<:AbstractString} <: AbstractString
    string::T
    offset::Int
    ncodeunits::Int

    function SubString{T}(s::T, i::Int, j::Int) where {T<:AbstractString}
        i <= j || return new{T}(s, 0, 0)
        checkbounds(s, i:j)
        check_char_start(s, i)
        check_char_start(s, j)
        new{T}(s, i - 1, nextind(s, j) - i)
    end
end

const DenseString = Union{String,SubString{String}}

dense(s::DenseString) = s
dense(s::AbstractString) = String(s)

# The code units `from` up to but without `stop`, which the caller knows to be boundaries of characters.
between(s::T, from::Int, stop::Int) where {T<:AbstractString} = Core.new(SubString{T}, s, from - 1, stop - from)
between(s::SubString, from::Int, stop::Int) = between(s.string, s.offset + from, s.offset + stop)

SubString(s::T, i::Integer=1, j::Integer=lastindex(s)) where {T<:AbstractString} = SubString{T}(s, Int(i), Int(j))
SubString(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, first(r), last(r))
SubString{T}(s::T) where {T<:AbstractString} = SubString{T}(s, 1, lastindex(s))
SubString{String}(s::String) = between(s, 1, ncodeunits(s) + 1)
SubString{String}(s::AbstractString) = SubString(String(s))

function SubString(s::SubString, i::Integer=1, j::Integer=lastindex(s))
    i <= j && checkbounds(s, i:j)
    SubString(s.string, s.offset + i, s.offset + j)
end

view(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
maybeview(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
parent(s::SubString) = s.string
parentindices(s::SubString) = (s.offset+1:thisind(s.string, s.offset + s.ncodeunits),)

ncodeunits(s::String) = Core.string_length(s)
ncodeunits(s::SubString) = s.ncodeunits
sizeof(s::String) = Core.string_length(s)
sizeof(s::Symbol) = sizeof(String(s))
codeunit(::String) = UInt8
codeunit(s::SubString) = codeunit(s.string)

byte_at(s::String, i::Int) = Core.load(s, Core.data_pointer(s), i - 1)
byte_at(s::SubString{String}, i::Int) = byte_at(s.string, s.offset + i)

@inline function codeunit(s::String, i::Integer)
    @boundscheck checkbounds(s, i)
    byte_at(s, Int(i))
end

@inline function codeunit(s::SubString, i::Integer)
    @boundscheck checkbounds(s, i)
    @inbounds codeunit(s.string, s.offset + i)
end

pointer(s::String) = (Core.expose(s); Core.data_pointer(s))
pointer(s::SubString{String}) = pointer(s.string) + s.offset
pointer(s::DenseString, i::Integer) = pointer(s) + (i - 1)

is_continuation(byte::UInt8) = byte & 0xc0 == 0x80

@inline function iterate(s::DenseString, i::Int=1)
    1 <= i <= ncodeunits(s) || return nothing
    lead = byte_at(s, i)
    lead < 0xc0 ? (Core.bitcast(Char, UInt32(lead) << 24), i + 1) : decode_sequence(s, i, lead)
end

loop_start(::DenseString) = 1
loop_more(s::DenseString, i::Int) = i <= ncodeunits(s)
@inline loop_next(s::DenseString, i::Int) = byte_at(s, i) < 0xc0 ? i + 1 : decode_sequence(s, i, byte_at(s, i))[2]

@inline function loop_item(s::DenseString, i::Int)
    lead = byte_at(s, i)
    lead < 0xc0 ? Core.bitcast(Char, UInt32(lead) << 24) : decode_sequence(s, i, lead)[1]
end

# A lead byte takes as many of its continuation bytes as are there.
function decode_sequence(s::DenseString, i::Int, lead::UInt8)
    bits = UInt32(lead) << 24
    wanted = lead >= 0xf8 ? 1 : leading_ones(lead)
    size = 1
    while size < wanted && i + size <= ncodeunits(s) && is_continuation(byte_at(s, i + size))
        bits |= UInt32(byte_at(s, i + size)) << (24 - 8size)
        size += 1
    end
    Core.bitcast(Char, bits), i + size
end

function iterate(s::SubString, i::Int=1)
    1 <= i <= ncodeunits(s) || return nothing
    c, next = iterate(s.string, s.offset + i)
    c, next - s.offset
end

function thisind(s::DenseString, i::Int)
    (i == 0 || i == ncodeunits(s) + 1) && return i
    checkbounds(s, i)
    is_continuation(byte_at(s, i)) ? sequence_start(s, i) : i
end

function sequence_start(s::DenseString, i::Int)
    start = i
    while start > 1 && start > i - 3 && is_continuation(byte_at(s, start))
        start -= 1
    end
    lead = byte_at(s, start)
    0xc0 <= lead < 0xf8 && leading_ones(lead) > i - start ? start : i
end

isvalid(s::DenseString, i::Integer) = checkbounds(Bool, s, i) && thisind(s, Int(i)) == i
isvalid(s::SubString, i::Integer) = checkbounds(Bool, s, i) && isvalid(s.string, s.offset + i)
isvalid(::Type{String}, s::AbstractString) = isvalid(s)
isvalid(::Type{String}, bytes::AbstractVector{UInt8}) = isvalid(String(collect(bytes)))

length(s::DenseString) = Core.string_count(s, 0, ncodeunits(s))

function getindex(s::String, r::AbstractUnitRange{<:Integer})
    isempty(r) && return ""
    String(SubString{String}(s, Int(first(r)), Int(last(r))))
end

==(a::String, b::String) = a === b
one(::Union{T,Type{T}}) where {T<:AbstractString} = convert(T, "")
typemin(::Union{String,Type{String}}) = ""

String(s::String) = s
String(s::SubString{String}) = Core.string_concat(s)
String(s::AbstractString) = sprint(io -> foreach(c -> print(io, c), s))
String(s::Symbol) = Core.symbol_to_string(s)
String(chars::AbstractVector{<:AbstractChar}) = join(chars)
String(units::CodeUnits{UInt8,String}) = units.s
String(bytes::AbstractVector{UInt8}) = String(copyto!(Vector{UInt8}(undef, length(bytes)), bytes))

# As in Julia, the string takes the bytes and leaves the vector empty.
function String(bytes::Vector{UInt8})
    s = Core.string_slice(bytes, 0, length(bytes))
    empty!(bytes)
    s
end

function Vector{UInt8}(s::DenseString)
    bytes = Vector{UInt8}(undef, ncodeunits(s))
    GC.@preserve s bytes Core.memory_copy!(pointer(bytes), pointer(s), ncodeunits(s))
    bytes
end

Array{UInt8}(s::DenseString) = Vector{UInt8}(s)
Vector{T}(s::AbstractString) where {T<:AbstractChar} = collect(T, s)

function unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}}, n::Integer)
    p == C_NULL && throw(ArgumentError("cannot convert NULL to string"))
    s = Core.string_new(Int(n))
    Core.memory_copy!(Core.data_pointer(s), Core.bitcast(Ptr{UInt8}, p), Int(n))
    s
end

unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}}) =
    unsafe_string(p, p == C_NULL ? 0 : ccall(:strlen, Int, (Ptr{UInt8},), Core.bitcast(Ptr{UInt8}, p)))

cconvert(::Type{<:Union{Ptr{UInt8},Ptr{Int8}}}, s::AbstractString) = String(s)
unsafe_convert(::Type{Ptr{T}}, s::DenseString) where {T<:Union{UInt8,Int8,Nothing}} = Ptr{T}(pointer(s))
cconvert(::Type{<:Union{Ptr{UInt8},Ptr{Int8},Cstring}}, s::Symbol) = String(s)
cconvert(::Type{Cstring}, s::AbstractString) = String(s)
unsafe_string(s::Cstring) = unsafe_string(pointer(s))

function unsafe_convert(::Type{Cstring}, s::String)
    Core.string_find(s, '\0', 0) < 0 || throw(ArgumentError("embedded NULs are not allowed in C strings: $(repr(s))"))
    Cstring(Core.data_pointer(s))
end

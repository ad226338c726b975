# Text in other encodings: UTF-16, UTF-32 and hexadecimal.

const UnicodeUnit = Union{UInt8,UInt16,UInt32,Int32}

transcode(::Type{String}, s::AbstractString) = String(s)
transcode(::Type{String}, units::AbstractVector{UInt8}) = String(collect(units))
transcode(::Type{String}, units::AbstractVector{<:Union{UInt32,Int32}}) = join(Char(unit) for unit in units)
transcode(::Type{UInt8}, s::AbstractString) = codeunits(String(s))
transcode(::Type{T}, s::AbstractString) where {T<:Union{UInt32,Int32}} = T[T(c) for c in s]
transcode(::Type{T}, units::AbstractVector{<:UnicodeUnit}) where {T<:UnicodeUnit} =
    eltype(units) === T ? units : collect(transcode(T, transcode(String, units)))

function transcode(::Type{UInt16}, s::AbstractString)
    units = UInt16[]
    for c in s
        code = codepoint(c)
        code < 0x10000 ? push!(units, code) : push!(units, 0xd7c0 + code >> 10, 0xdc00 + code & 0x3ff)
    end
    units
end

function transcode(::Type{String}, units::AbstractVector{UInt16})
    io = IOBuffer()
    i = firstindex(units)
    while i <= lastindex(units)
        is_pair = units[i] & 0xfc00 == 0xd800 && i < lastindex(units) && units[i+1] & 0xfc00 == 0xdc00
        print(io, Char(is_pair ? UInt32(units[i] - 0xd7c0) << 10 | units[i+1] & 0x3ff : UInt32(units[i])))
        i += 1 + is_pair
    end
    take_string!(io)
end

function bytes2hex(io::IO, bytes)
    eltype(bytes) === UInt8 || throw(ArgumentError("eltype of iterator not UInt8"))
    foreach(byte -> print(io, hex_text(byte, 2)), bytes)
end

bytes2hex(bytes) = sprint(bytes2hex, bytes)

function hex_digit(c::Union{AbstractChar,UInt8})
    digit = digit_value(Char(c), 16)
    digit < 16 ? UInt8(digit) : throw(ArgumentError("byte is not an ASCII hexadecimal digit"))
end

function hex2bytes!(bytes::AbstractVector{UInt8}, hex)
    isodd(length(hex)) && throw(ArgumentError("length of iterable must be even"))
    2length(bytes) >= length(hex) || throw(ArgumentError("output array must be half length of input iterable"))
    digits = UInt8[hex_digit(c) for c in hex]
    copyto!(bytes, [digits[i] << 4 | digits[i+1] for i in 1:2:length(digits)])
end

hex2bytes(hex) = hex2bytes!(Vector{UInt8}(undef, length(hex) >> 1), hex)

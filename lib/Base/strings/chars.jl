# Characters. A Char holds its UTF-8 bytes, the first one highest, so that malformed text survives
# being taken apart, and characters compare as their bits do.

struct InvalidCharError{T<:AbstractChar} <: Exception
    char::T
end

struct CodePointError{T<:Integer} <: Exception
    code::T
end

char_bits(c::Char) = Core.bitcast(UInt32, c)

ncodeunits(c::Char) = max(1, 4 - trailing_zeros(char_bits(c)) >> 3)
codeunit(c::Char, i::Integer) = 1 <= i <= ncodeunits(c) ? (char_bits(c) >> (32 - 8i)) % UInt8 : throw(BoundsError(c, i))

function ismalformed(c::Char)
    bits = char_bits(c)
    declared = leading_ones(bits)
    declared == 0 && return bits & 0x00ffffff != 0
    (declared == 1 || declared != ncodeunits(c)) && return true
    (bits & 0x00c0c0c0 ⊻ 0x00808080) >> (32 - 8declared) != 0
end
ismalformed(::AbstractChar) = false

# Whether a shorter sequence of bytes stands for the same code point.
function isoverlong(c::Char)
    bits = char_bits(c)
    bits >> 25 == 0x60 || bits >> 21 == 0x704 || bits >> 20 == 0xf08
end
isoverlong(::AbstractChar) = false

function decode_overlong(c::Char)
    bits = char_bits(c)
    payload = (bits & (0xffffffff >> leading_ones(bits))) >> (32 - 8ncodeunits(c))
    payload & 0x7f | (payload & 0x7f00) >> 2 | (payload & 0x7f0000) >> 4 | (payload & 0x7f000000) >> 6
end

function codepoint(c::Char)
    bits = char_bits(c)
    bits & 0x80ffffff == 0 && return bits >> 24
    (ismalformed(c) || isoverlong(c)) && throw(InvalidCharError(c))
    decode_overlong(c)
end

function Char(code::UInt32)
    code < 0x80 && return Core.bitcast(Char, code << 24)
    code < 0x00200000 || throw(CodePointError(code))
    spread = code & 0x3f | (code << 2) & 0x3f00 | (code << 4) & 0x3f0000 | (code << 6) & 0x3f000000
    bits = code < 0x800 ? spread << 16 | 0xc0800000 : code < 0x10000 ? spread << 8 | 0xe0808000 : spread | 0xf0808080
    Core.bitcast(Char, bits)
end

Char(c::Char) = c
AbstractChar(x::Number) = Char(x)
(::Type{T})(x::Number) where {T<:AbstractChar} = T(UInt32(x))
(::Type{T})(c::AbstractChar) where {T<:AbstractChar} = T(codepoint(c))
(::Type{T})(c::AbstractChar) where {T<:Number} = T(codepoint(c))
convert(::Type{T}, x::Number) where {T<:AbstractChar} = T(x)
convert(::Type{T}, c::AbstractChar) where {T<:Number} = T(c)
convert(::Type{T}, c::AbstractChar) where {T<:AbstractChar} = c isa T ? c : T(c)
rem(c::AbstractChar, ::Type{T}) where {T<:Number} = rem(codepoint(c), T)
typemin(::Type{Char}) = Core.bitcast(Char, 0x00000000)
typemax(::Type{Char}) = Core.bitcast(Char, 0xffffffff)
widen(::Type{T}) where {T<:AbstractChar} = T

isvalid(c::AbstractChar) = !ismalformed(c) && !isoverlong(c) && isvalid(Char, codepoint(c))
isvalid(::Type{<:AbstractChar}, c::AbstractChar) = isvalid(c)
isvalid(::Type{<:AbstractChar}, code::Integer) = 0 <= code < 0xd800 || 0xdfff < code <= 0x10ffff

==(a::Char, b::Char) = Core.eq_int(a, b)
==(a::AbstractChar, b::AbstractChar) = Char(a) == Char(b)
isless(a::Char, b::Char) = Core.lt_int(a, b)
isless(a::AbstractChar, b::AbstractChar) = isless(Char(a), Char(b))
<(a::Char, b::Char) = Core.lt_int(a, b)
<=(a::Char, b::Char) = Core.le_int(a, b)
hash(c::AbstractChar, h::UInt) = hash(UInt64(char_bits(Char(c))) << 24 + 0xc4a2, h)

-(a::AbstractChar, b::AbstractChar) = Int(a) - Int(b)
-(c::T, n::Integer) where {T<:AbstractChar} = T(Int(c) - Int(n))
+(c::T, n::Integer) where {T<:AbstractChar} = T(Int(c) + Int(n))
+(n::Integer, c::AbstractChar) = c + n

# Like a number, a character is a collection of itself.
iterate(c::AbstractChar, done::Bool=false) = done ? nothing : (c, true)
length(::AbstractChar) = 1
size(::AbstractChar) = ()
size(c::AbstractChar, d::Integer) = d >= 1 ? 1 : throw(BoundsError(c, d))
axes(::AbstractChar) = ()
ndims(::Union{AbstractChar,Type{<:AbstractChar}}) = 0
eltype(::Type{T}) where {T<:AbstractChar} = T
IteratorSize(::Type{<:AbstractChar}) = HasShape{0}()
isempty(::AbstractChar) = false
firstindex(::AbstractChar) = 1
lastindex(::AbstractChar) = 1
first(c::AbstractChar) = c
last(c::AbstractChar) = c
getindex(c::AbstractChar, indices::Integer...) = all(isone, indices) ? c : throw(BoundsError(c, indices))
in(a::AbstractChar, b::AbstractChar) = a == b

# What every string can do, given `ncodeunits`, `codeunit`, `isvalid` and `iterate`.
# An index counts code units; only the first unit of a character is a valid one.

struct StringIndexError <: Exception
    string::AbstractString
    index::Int
end

function ncodeunits end
function codeunit end

eltype(::Type{<:AbstractString}) = Char
sizeof(s::AbstractString) = ncodeunits(s) * sizeof(codeunit(s))
isempty(s::AbstractString) = ncodeunits(s) == 0
firstindex(::AbstractString) = 1
lastindex(s::AbstractString) = thisind(s, ncodeunits(s))
iterate(s::AbstractString) = iterate(s, 1)
isvalid(s::AbstractString) = all(isvalid, s)
convert(::Type{T}, s::AbstractString) where {T<:AbstractString} = s isa T ? s : T(s)
promote_rule(::Type{<:AbstractString}, ::Type{<:AbstractString}) = String
Symbol(bytes::Vector{UInt8}) = Symbol(String(copy(bytes)))
Symbol(s::AbstractString) = Core.string_to_symbol(String(s))

checkbounds(::Type{Bool}, s::AbstractString, i::Integer) = 1 <= i <= ncodeunits(s)
checkbounds(::Type{Bool}, s::AbstractString, r::AbstractRange{<:Integer}) =
    isempty(r) || (checkbounds(Bool, s, first(r)) && checkbounds(Bool, s, last(r)))
checkbounds(::Type{Bool}, s::AbstractString, indices::AbstractArray{<:Integer}) =
    all(i -> checkbounds(Bool, s, i), indices)
checkbounds(s::AbstractString, i::Union{Integer,AbstractArray}) =
    checkbounds(Bool, s, i) ? nothing : throw(BoundsError(s, i))

function check_char_start(s::AbstractString, i::Integer)
    checkbounds(s, i)
    isvalid(s, i) || throw(StringIndexError(s, i))
    nothing
end

getindex(s::AbstractString, i::Integer) = (check_char_start(s, i); iterate(s, Int(i))[1])
getindex(s::AbstractString, ::Colon) = s
getindex(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
getindex(s::AbstractString, indices::AbstractVector{<:Integer}) = String(Char[s[i] for i in indices])
getindex(::AbstractString, ::AbstractVector{Bool}) = throw(ArgumentError("logical indexing not supported for strings"))
get(s::AbstractString, i::Integer, default) = checkbounds(Bool, s, i) ? s[i] : default

# The index arithmetic below also allows the places just before and just after the string.
function thisind(s::AbstractString, index::Integer)
    i = Int(index)
    (i == 0 || i == ncodeunits(s) + 1) && return i
    checkbounds(s, i)
    while i > 1 && !isvalid(s, i)
        i -= 1
    end
    i
end

function nextind(s::AbstractString, index::Integer)
    index == 0 && return 1
    checkbounds(s, index)
    i = Int(index) + 1
    while i <= ncodeunits(s) && !isvalid(s, i)
        i += 1
    end
    i
end

function prevind(s::AbstractString, i::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    thisind(s, Int(i) - 1)
end

function nextind(s::AbstractString, index::Integer, n::Integer)
    n < 0 && throw(ArgumentError("n cannot be negative: $n"))
    0 <= index <= ncodeunits(s) || throw(BoundsError(s, index))
    n == 0 && thisind(s, index) != index && throw(StringIndexError(s, index))
    i, left = Int(index), Int(n)
    while left > 0 && i <= ncodeunits(s)
        i, left = nextind(s, i), left - 1
    end
    i + left
end

function prevind(s::AbstractString, index::Integer, n::Integer)
    n < 0 && throw(ArgumentError("n cannot be negative: $n"))
    1 <= index <= ncodeunits(s) + 1 || throw(BoundsError(s, index))
    n == 0 && thisind(s, index) != index && throw(StringIndexError(s, index))
    i, left = Int(index), Int(n)
    while left > 0 && i > 0
        i, left = prevind(s, i), left - 1
    end
    i - left
end

reverseind(s::AbstractString, i::Integer) = thisind(s, ncodeunits(s) - i + 1)

length(s::AbstractString) = length(s, 1, ncodeunits(s))

function length(s::AbstractString, i::Integer, j::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    0 <= j <= ncodeunits(s) || throw(BoundsError(s, j))
    count(k -> isvalid(s, k), i:j)
end

struct EachStringIndex{T<:AbstractString}
    s::T
end

keys(s::AbstractString) = EachStringIndex(s)
eachindex(s::AbstractString) = EachStringIndex(s)
iterate(e::EachStringIndex, i::Int=1) = i > ncodeunits(e.s) ? nothing : (i, nextind(e.s, i))
length(e::EachStringIndex) = length(e.s)
first(::EachStringIndex) = 1
last(e::EachStringIndex) = lastindex(e.s)
eltype(::Type{<:EachStringIndex}) = Int

iterate(r::Iterators.Reverse{<:EachStringIndex}, i::Int=lastindex(r.itr.s)) =
    i < 1 ? nothing : (i, prevind(r.itr.s, i))

first(s::AbstractString, n::Integer) = s[1:min(lastindex(s), nextind(s, 0, n))]
last(s::AbstractString, n::Integer) = s[max(1, prevind(s, ncodeunits(s) + 1, n)):lastindex(s)]
rest(s::AbstractString, i::Int=1) = SubString(s, i)

cmp(a::AbstractString, b::AbstractString) = Core.string_compare(dense(a), dense(b))
cmp(a::Symbol, b::Symbol) = Core.string_compare(a, b)
==(a::AbstractString, b::AbstractString) = cmp(a, b) == 0
isless(a::AbstractString, b::AbstractString) = cmp(a, b) < 0
isless(a::Symbol, b::Symbol) = cmp(a, b) < 0
hash(s::AbstractString, h::UInt) = hash(Core.string_hash(dense(s)), h)

struct CodeUnits{T,S<:AbstractString} <: DenseVector{T}
    s::S
end

codeunits(s::AbstractString) = CodeUnits{codeunit(s),typeof(s)}(s)
size(units::CodeUnits) = (ncodeunits(units.s),)
length(units::CodeUnits) = ncodeunits(units.s)
sizeof(units::CodeUnits) = sizeof(units.s)
IndexStyle(::Type{<:CodeUnits}) = IndexLinear()
@propagate_inbounds getindex(units::CodeUnits, i::Int) = codeunit(units.s, i)
pointer(units::CodeUnits) = pointer(units.s)
unsafe_convert(::Type{Ptr{T}}, units::CodeUnits{T}) where {T} = pointer(units.s)

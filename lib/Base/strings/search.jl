# Finding characters and substrings.

abstract type AbstractPattern end

Broadcast.broadcastable(pattern::AbstractPattern) = Ref(pattern)

check_search_start(s::AbstractString, i::Integer) = i == ncodeunits(s) + 1 || check_char_start(s, i)

function findnext(test::Function, s::AbstractString, start::Integer)
    check_search_start(s, start)
    i = Int(start)
    while i <= ncodeunits(s)
        c, next = iterate(s, i)
        test(c) && return i
        i = next
    end
    nothing
end

function findprev(test::Function, s::AbstractString, start::Integer)
    (start == 0 || start == ncodeunits(s) + 1) && return nothing
    check_char_start(s, start)
    i = Int(start)
    while i >= 1
        test(s[i]) && return i
        i = prevind(s, i)
    end
    nothing
end

findnext(c::AbstractChar, s::AbstractString, start::Integer) = findnext(==(c), s, start)
findprev(c::AbstractChar, s::AbstractString, start::Integer) = findprev(==(c), s, start)

function findnext(c::Char, s::DenseString, start::Integer)
    isvalid(c) || return findnext(==(c), s, start)
    check_search_start(s, start)
    offset = Core.string_find(s, c, Int(start) - 1)
    offset < 0 ? nothing : offset + 1
end

# The index after `part`, if `s` has it at index `i`.
function end_of_part(s::AbstractString, i::Int, part::AbstractString)
    for c in part
        next = iterate(s, i)
        (next === nothing || next[1] != c) && return nothing
        i = next[2]
    end
    i
end

function findnext(part::AbstractString, s::AbstractString, start::Integer)
    1 <= start <= ncodeunits(s) + 1 || throw(BoundsError(s, start))
    for i in Int(start):ncodeunits(s)+1
        stop = thisind(s, i) == i ? end_of_part(s, i, part) : nothing
        stop === nothing || return i:(stop == i ? i - 1 : prevind(s, stop))
    end
    nothing
end

function findprev(part::AbstractString, s::AbstractString, last::Integer)
    last <= ncodeunits(s) + 1 || throw(BoundsError(s, last))
    isempty(part) && last >= 0 && return max(Int(last), 1):max(Int(last), 1)-1
    for i in min(Int(last), ncodeunits(s)):-1:1
        stop = thisind(s, i) == i ? end_of_part(s, i, part) : nothing
        stop === nothing || prevind(s, stop) > last || return i:prevind(s, stop)
    end
    nothing
end

# The indices of the `size` bytes at `offset`, or `nothing` for the offset of a failed search.
found_range(s::DenseString, offset::Int, size::Int) =
    offset < 0 ? nothing : offset+1:(size == 0 ? offset : thisind(s, offset + size))
found_range(::AbstractVector, offset::Int, size::Int) = offset < 0 ? nothing : offset+1:offset+size

function findnext(part::AbstractString, s::DenseString, start::Integer)
    1 <= start <= ncodeunits(s) + 1 || throw(BoundsError(s, start))
    needle = dense(part)
    found_range(s, Core.string_find(s, needle, Int(start) - 1), ncodeunits(needle))
end

findfirst(pattern::Union{Function,TextPiece,AbstractPattern}, s::AbstractString) = findnext(pattern, s, 1)
findlast(pattern::Union{Function,TextPiece}, s::AbstractString) = findprev(pattern, s, lastindex(s))
findfirst(test::Function, s::AbstractString) = findnext(test, s, 1)
findlast(test::Function, s::AbstractString) = findprev(test, s, lastindex(s))

const ByteSequence = AbstractVector{<:Union{Int8,UInt8}}

as_bytes(v::Vector{UInt8}) = v
as_bytes(v::ByteSequence) = UInt8[x % UInt8 for x in v]

findfirst(part::ByteSequence, v::ByteSequence) = findnext(part, v, 1)
findlast(part::ByteSequence, v::ByteSequence) = findprev(part, v, length(v))
findnext(part::ByteSequence, v::ByteSequence, start::Integer) =
    found_range(v, Core.string_find(as_bytes(v), as_bytes(part), Int(start) - 1), length(part))
findprev(part::ByteSequence, v::ByteSequence, last::Integer) =
    found_range(v, Core.string_find_back(as_bytes(v), as_bytes(part), Int(last) - length(part)), length(part))

function findall(part::ByteSequence, v::ByteSequence; overlap::Bool=false)
    found = UnitRange{Int}[]
    r = findfirst(part, v)
    while r !== nothing
        push!(found, r)
        r = findnext(part, v, (overlap || isempty(r) ? first(r) : last(r)) + 1)
    end
    found
end

function findall(pattern::Union{AbstractString,AbstractPattern}, s::AbstractString; overlap::Bool=false)
    found = UnitRange{Int}[]
    r = findnext(pattern, s, 1)
    while r !== nothing
        push!(found, r)
        i = overlap || isempty(r) ? first(r) : last(r)
        r = i > ncodeunits(s) ? nothing : findnext(pattern, s, nextind(s, i))
    end
    found
end

findall(test::Function, s::AbstractString) = Int[i for i in eachindex(s) if test(s[i])]
findall(c::AbstractChar, s::AbstractString) = findall(==(c), s)

count(pattern::Union{TextPiece,AbstractPattern}, s::AbstractString; overlap::Bool=false) =
    length(pattern isa AbstractChar ? findall(pattern, s) : findall(pattern, s; overlap))

occursin(pattern::Union{TextPiece,AbstractPattern}, s::AbstractString) = findnext(pattern, s, 1) !== nothing
occursin(haystack) = Fix2(occursin, haystack)
contains(haystack::AbstractString, needle) = occursin(needle, haystack)
contains(needle) = Fix2(contains, needle)
in(c::AbstractChar, s::AbstractString) = occursin(c, s)
in(::AbstractString, ::AbstractString) = error("use occursin(needle, haystack) for string containment")

const Chars = Union{AbstractChar,Tuple{Vararg{AbstractChar}},AbstractVector{<:AbstractChar},AbstractSet{<:AbstractChar}}

startswith(s::AbstractString, chars::Chars) = !isempty(s) && first(s) in chars
endswith(s::AbstractString, chars::Chars) = !isempty(s) && last(s) in chars
startswith(prefix) = Fix2(startswith, prefix)
endswith(suffix) = Fix2(endswith, suffix)

function startswith(s::AbstractString, prefix::AbstractString)
    text, part = dense(s), dense(prefix)
    stop = ncodeunits(part) + 1
    Core.string_has_at(text, part, 0) && thisind(text, stop) == stop
end

function endswith(s::AbstractString, suffix::AbstractString)
    text, part = dense(s), dense(suffix)
    offset = ncodeunits(text) - ncodeunits(part)
    Core.string_has_at(text, part, offset) && thisind(text, offset + 1) == offset + 1
end

# Splitting a string at a delimiter: a character, several, a predicate, a string or a regex.

as_pattern(chars::Chars) = in(chars)
as_pattern(c::AbstractChar) = c
as_pattern(pattern) = pattern

# The index after what a search found, which is one index or a range of them.
index_after(s::AbstractString, found) = isempty(found) ? first(found) : nextind(s, last(found))

struct SplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

struct RSplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

piece_type(::Type{S}) where {S<:AbstractString} = S <: SubString ? S : SubString{S}
eltype(::Type{<:Union{SplitIterator{S},RSplitIterator{S}}}) where {S} = piece_type(S)
IteratorSize(::Type{<:Union{SplitIterator,RSplitIterator}}) = SizeUnknown()

# The bounds of the first delimiter from `start` on. An empty one counts only between two characters.
function next_delimiter(s::AbstractString, splitter, start::Int)
    found = findnext(splitter, s, start)
    if found !== nothing && isempty(found) && first(found) == start <= ncodeunits(s)
        found = findnext(splitter, s, nextind(s, start))
    end
    found === nothing || first(found) > ncodeunits(s) ? nothing : (first(found), index_after(s, found))
end

function iterate(pieces::SplitIterator, (start, count)::Tuple{Int,Int}=(1, 0))
    s = pieces.str
    stop = ncodeunits(s) + 1
    while start <= stop
        delimiter = count + 1 == pieces.limit ? nothing : next_delimiter(s, pieces.splitter, start)
        piece_stop, next = delimiter === nothing ? (stop, stop + 1) : delimiter
        (pieces.keepempty || piece_stop > start) && return between(s, start, piece_stop), (next, count + 1)
        start = next
    end
    nothing
end

function previous_delimiter(s::AbstractString, splitter, stop::Int)
    last = prevind(s, stop)
    found = findprev(splitter, s, last)
    found === nothing && return nothing
    isempty(found) ? (last > 1 ? (last, last) : nothing) : (first(found), index_after(s, found))
end

function iterate(pieces::RSplitIterator, (stop, count)::Tuple{Int,Int}=(ncodeunits(pieces.str) + 1, 0))
    s = pieces.str
    while stop >= 1
        delimiter = count + 1 == pieces.limit ? nothing : previous_delimiter(s, pieces.splitter, stop)
        next, start = delimiter === nothing ? (0, 1) : delimiter
        (pieces.keepempty || stop > start) && return between(s, start, stop), (next, count + 1)
        stop = next
    end
    nothing
end

eachsplit(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true) =
    SplitIterator(s, as_pattern(splitter), Int(limit), keepempty)
eachrsplit(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true) =
    RSplitIterator(s, as_pattern(splitter), Int(limit), keepempty)
rsplit(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true) =
    reverse!(collect(eachrsplit(s, splitter; limit, keepempty)))

for f in (:eachsplit, :eachrsplit, :rsplit)
    @eval $f(s::AbstractString; limit::Integer=0, keepempty::Bool=false) = $f(s, isspace; limit, keepempty)
end

# Reading a file of numbers is mostly splitting its lines, so the usual cases search by bytes.
const ASCII_SPACES = " \t\n\v\f\r"

function split(s::AbstractString; limit::Integer=0, keepempty::Bool=false)
    s isa DenseString && limit == 0 && !keepempty && isascii(s) || return split(s, isspace; limit, keepempty)
    words, stop = SubString{String}[], 0
    while (start = Core.string_span(s, stop, ASCII_SPACES, true)) < ncodeunits(s)
        stop = Core.string_span(s, start, ASCII_SPACES, false)
        push!(words, between(s, start + 1, stop + 1))
    end
    words
end

function split(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true)
    is_literal = s isa DenseString && splitter isa Union{DenseString,Char} && !isempty(splitter) && isascii(splitter)
    is_literal && limit == 0 || return collect(eachsplit(s, splitter; limit, keepempty))
    pieces, start, gap = SubString{String}[], 0, ncodeunits(splitter)
    while start <= ncodeunits(s)
        found = Core.string_find(s, splitter, start)
        stop = found < 0 ? ncodeunits(s) : found
        (keepempty || stop > start) && push!(pieces, between(s, start + 1, stop + 1))
        start = stop + gap
    end
    pieces
end

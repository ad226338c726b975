# Taking text off the ends of a string, and adding to them.

function lstrip(unwanted, s::AbstractString)
    start = findfirst(c -> !unwanted(c), s)
    start === nothing ? between(s, 1, 1) : between(s, start, ncodeunits(s) + 1)
end

function rstrip(unwanted, s::AbstractString)
    last = findlast(c -> !unwanted(c), s)
    between(s, 1, last === nothing ? 1 : nextind(s, last))
end

strip(unwanted, s::AbstractString) = lstrip(unwanted, rstrip(unwanted, s))

for f in (:lstrip, :rstrip, :strip)
    @eval begin
        $f(s::AbstractString) = $f(isspace, s)
        $f(s::AbstractString, chars::Chars) = $f(in(chars), s)
        $f(::AbstractString, ::AbstractString) = throw(ArgumentError(
            "Both arguments are strings. The second argument should be a `Char` or collection of `Char`s"))
    end
end

function chop(s::AbstractString; head::Integer=0, tail::Integer=1)
    isempty(s) ? SubString(s) : SubString(s, nextind(s, 1, head), prevind(s, lastindex(s), tail))
end

function chopprefix(s::AbstractString, prefix::AbstractString)
    between(s, something(end_of_part(s, 1, prefix), 1), ncodeunits(s) + 1)
end

chopsuffix(s::AbstractString, suffix::AbstractString) = chop(s; tail=endswith(s, suffix) ? length(suffix) : 0)

function chomp(s::AbstractString)
    ending = !endswith(s, '\n') ? 0 : endswith(s, "\r\n") ? 2 : 1
    between(s, 1, ncodeunits(s) + 1 - ending)
end

# Repeats of `filler` that bring `s` to a width of `n` columns.
function padding(s::TextPiece, n::Integer, filler::TextPiece)
    missing_width = Int(n) - textwidth(s)
    missing_width <= 0 && return ""
    width = textwidth(filler)
    width == 0 && throw(ArgumentError("$(repr(filler)) has zero textwidth, so it cannot pad a string"))
    whole = repeat(filler, missing_width ÷ width)
    missing_width % width == 0 ? whole : whole * first(string(filler), missing_width % width)
end

lpad(s::TextPiece, n::Integer, filler::TextPiece=' ') = string(padding(s, n, filler), s)
rpad(s::TextPiece, n::Integer, filler::TextPiece=' ') = string(s, padding(s, n, filler))
lpad(x, n::Integer, filler=' ') = lpad(string(x), n, string(filler))
rpad(x, n::Integer, filler=' ') = rpad(string(x), n, string(filler))

# How many of these characters fit in `width` columns.
function count_fitting(chars, width::Integer)
    n = 0
    for c in chars
        width -= textwidth(c)
        width < 0 && break
        n += 1
    end
    n
end

head_within(s::AbstractString, width::Integer) = first(s, count_fitting(s, width))
tail_within(s::AbstractString, width::Integer) = last(s, count_fitting(Iterators.reverse(s), width))

function needs_truncation(s::AbstractString, width::Integer)
    width >= 0 || throw(ArgumentError("maxwidth $width should be non-negative"))
    textwidth(s) > width
end

rtruncate(s::AbstractString, width::Integer, mark::TextPiece='…') =
    needs_truncation(s, width) ? head_within(s, width - textwidth(mark)) * mark : String(s)
ltruncate(s::AbstractString, width::Integer, mark::TextPiece='…') =
    needs_truncation(s, width) ? mark * tail_within(s, width - textwidth(mark)) : String(s)

function ctruncate(s::AbstractString, width::Integer, mark::TextPiece='…'; prefer_left::Bool=true)
    needs_truncation(s, width) || return String(s)
    room = width - textwidth(mark)
    head = head_within(s, prefer_left ? cld(room, 2) : fld(room, 2))
    tail = tail_within(s, room - textwidth(head))
    head_within(s, room - textwidth(tail)) * mark * tail
end

# The first line of `s`, cut to `width` columns, with an ellipsis if anything is left out.
function truncate_at_width(s::AbstractString, width::Integer)
    stop = findfirst(in(('\r', '\n')), s)
    rtruncate(stop === nothing ? s : between(s, 1, stop) * '…', max(width, 0))
end

"The width of the blanks that `s` starts with, and whether there is nothing else."
function indentation(s::AbstractString; tabwidth::Integer=8)
    width = 0
    for c in s
        c in " \t" || return width, false
        width = c == ' ' ? width + 1 : (width ÷ tabwidth + 1) * tabwidth
    end
    width, true
end

"Takes up to `indent` columns of blanks off each line."
function unindent(s::AbstractString, indent::Integer; tabwidth::Integer=8)
    shifted(line) = ' '^max(0, indentation(line; tabwidth)[1] - indent) * lstrip(in(" \t"), line)
    indent == 0 ? s : join(map(shifted, split(s, '\n')), '\n')
end

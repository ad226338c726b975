# From text to fields.

# `line` counts blank lines and comments too, as `header` and `skipto` do. Line ends inside quotes are not counted.
struct Record
    line::Int
    fields::Vector{String}
end

is_blank(text::AbstractString) = all(isspace, text)

# Comments become blank lines, so that a quote in one opens nothing.
blank_comments(text::String, ::Nothing) = text
blank_comments(text::String, mark::AbstractString) = join((startswith(line, mark) ? "" : line for line in eachsplit(text, r"\r\n?|\n")), '\n')

# The lines that are not blank. Inside quotes, delimiters and line ends are text, and a doubled quote is one quote.
# A quote in the middle of a field, as in `5" pipe`, opens nothing.
function records(text::String, delim::Char)
    found, fields, field, line = Record[], String[], IOBuffer(), 1
    is_quoted, may_open, previous = false, true, '\0'
    for c in text * '\n'
        if c == '"' && (is_quoted || may_open)
            previous == '"' && !is_quoted && print(field, c)
            is_quoted = !is_quoted
        elseif is_quoted || !(c in (delim, '\n', '\r'))
            print(field, c)
            may_open &= is_quoted || isspace(c)
        elseif !(c == '\n' && previous == '\r')
            push!(fields, String(take!(field)))
            may_open = true
            if c != delim
                length(fields) == 1 && is_blank(fields[1]) || push!(found, Record(line, fields))
                fields, line = String[], line + 1
            end
        end
        previous = c
    end
    is_quoted && throw(ArgumentError("a quoted field is never closed"))
    return found
end

const SAMPLE_LINES = 10

# The mark that line `start`, which is the heading if there is one, has most of.
function likely_delimiter(text::String, start::Int, decimal::Char)
    lines = Iterators.filter(!is_blank, Iterators.drop(eachsplit(text, r"\r\n?|\n"), start - 1))
    sample = [replace(line, r"\"[^\"]*\"" => "") for line in Iterators.take(lines, SAMPLE_LINES)]
    is_steady(mark) = mark in sample[1] && allequal(count(mark, line) for line in sample)
    marks = isempty(sample) ? Char[] : filter(mark -> mark != decimal && mark in sample[1], [',', '\t', ';', '|'])
    isempty(marks) && return length(sample) > 1 && is_steady(' ') ? ' ' : decimal == ',' ? ';' : ','
    best = argmax(mark -> (is_steady(mark), count(mark, sample[1])), marks)
    rivals = filter(mark -> mark != best && is_steady(mark), marks)
    isempty(rivals) || @warn "CSV: the fields are split at $(repr(best)), but $(repr(rivals[1])) fits as well. Pass delim to choose"
    return best
end

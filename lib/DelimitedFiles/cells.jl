# Splitting text into rows of cells.

struct Dialect
    delimiter::Union{Char,Nothing} # `nothing` for runs of blanks
    blanks::String
    eol::Char
    quotes::Bool
    comment::Union{Char,Nothing}
    line_ends::String
    cell_ends::String
end

# Only the wide spaces that the text has are looked for, since a search for ASCII is much faster.
blanks_in(text::String) = " \t\v\f" * (isascii(text) ? "" : join(unique(filter(c -> !isascii(c) && isspace(c), text))))

function Dialect(text::String, delimiter, eol::AbstractChar, quotes::Bool, comment)
    blanks, line_ends = delimiter === nothing ? blanks_in(text) : "", eol == '\n' ? "\r\n" : string(eol)
    Dialect(delimiter, blanks, eol, quotes, comment, line_ends,
            string(something(delimiter, blanks), line_ends, something(comment, "")))
end

struct Row
    line::Int
    cells::Vector{SubString{String}}
end

is_delimiter(dialect::Dialect, c::Char) = dialect.delimiter === nothing ? c in dialect.blanks : c == dialect.delimiter
is_line_end(dialect::Dialect, c::Char) = c == dialect.eol || (c == '\r' && dialect.eol == '\n')

# The first index from `i` on that has one of these characters, or none of them; or else the end.
function index_of(chars::String, text::String, i::Int, none::Bool=false)
    isascii(chars) ? Core.string_span(text, i - 1, chars, none) + 1 :
    something(findnext(c -> (c in chars) != none, text, i), sizeof(text) + 1)
end

function is_row_over(dialect::Dialect, text::String, i::Int)
    i > sizeof(text) && return true
    c = Base.loop_item(text, i)
    is_line_end(dialect, c) || c === dialect.comment
end

# The index after the line that holds `i`.
function next_line(dialect::Dialect, text::String, i::Int)
    stop = index_of(dialect.line_ends, text, i)
    stop > sizeof(text) ? stop : Core.string_has_at(text, "\r\n", stop - 1) ? stop + 2 : nextind(text, stop)
end

# The cell whose opening quote is at `i`, and the index after its closing one. Two quotes inside stand for one.
function quoted_cell(text::String, i::Int, line::Int)
    close = findnext('"', text, i + 1)
    while close !== nothing && Core.string_has_at(text, '"', close)
        close = findnext('"', text, close + 2)
    end
    close === nothing &&
        error("at line $line: a quoted cell is never closed; pass quotes=false if quotes are plain text")
    SubString(replace(Base.between(text, i + 1, close), "\"\"" => "\"")), close + 1
end

# Adds the cells of the row that starts at `i`, and gives the index where they end.
function split_cells!(row::Row, dialect::Dialect, text::String, i::Int)
    while true
        dialect.delimiter === nothing && (i = index_of(dialect.blanks, text, i, true))
        is_row_over(dialect, text, i) && (dialect.delimiter === nothing || isempty(row.cells)) && return i
        if dialect.quotes && Core.string_has_at(text, '"', i - 1)
            cell, stop = quoted_cell(text, i, row.line)
            is_row_over(dialect, text, stop) || is_delimiter(dialect, text[stop]) ||
                error("at line $(row.line): unexpected character $(repr(text[stop])) after a quoted cell")
        else
            stop = index_of(dialect.cell_ends, text, i)
            cell = Base.between(text, i, stop)
        end
        push!(row.cells, cell)
        is_row_over(dialect, text, stop) && return stop
        i = Base.loop_next(text, stop)
    end
end

# The line breaks inside a row's quoted cells.
function breaks_between(text::String, start::Int, stop::Int)
    row = Base.between(text, start, stop)
    '\n' in row ? count('\n', row) : 0
end

function split_rows(dialect::Dialect, text::String, skipstart::Integer, skipblanks::Bool)
    rows, i, line = Row[], 1, 1
    while i <= sizeof(text)
        row = Row(line, SubString{String}[])
        stop = line <= skipstart ? i : split_cells!(row, dialect, text, i)
        is_comment = stop <= sizeof(text) && text[stop] === dialect.comment
        line > skipstart && (!isempty(row.cells) || !(skipblanks || is_comment)) && push!(rows, row)
        line += 1 + breaks_between(text, i, stop)
        i = next_line(dialect, text, stop)
    end
    rows
end

# Why a cell of a table is no number, where the way in which the file was saved explains it.

is_number(text::AbstractString) = cell_value(Float64, text) !== nothing
is_blank(text::AbstractString) = all(isspace, text)

# Why the cell `j` of row `i`, which is the first that is no number, is probably a mistake; or `nothing`.
function layout_cause(rows::Vector{Row}, i::Int, j::Int)
    text = cell(rows[i], j)
    for mark in (';', '\t', ',', '|', ' ')
        parts = split(text, mark; keepempty=false)
        length(parts) > 1 && all(is_number, parts) || continue
        mark == ',' && length(rows[i].cells) > 1 && return "It has a comma, but numbers need a decimal point and no groups"
        return "The file seems to be separated by $(repr(mark)): pass that as the delimiter"
    end
    all(is_blank, rows[i].cells) && return "That line has only delimiters or spaces: remove it"
    j == length(rows[i].cells) && all(row -> is_blank(cell(row, j)), rows) && return "Each line ends in a delimiter"
    is_number(replace(text, '−' => '-')) && return "Its minus sign is U+2212, not `-`"
    nothing
end

# As `layout_cause`, for a table that must be all numbers.
function likely_cause(rows::Vector{Row}, i::Int, j::Int)
    cause = layout_cause(rows, i, j)
    is_heading = i == 1 && !any(is_number, rows[1].cells) && all(is_number, rows[end].cells)
    cause === nothing && is_heading ? "To pass over a heading, use header=true or skipstart=n" : cause
end

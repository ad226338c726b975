# A table as text: numbers line up at their decimal points, and all else on the left.

const MOST_ROWS = 24

cell_text(value) = sprint(value isa AbstractFloat ? show : print, value isa Float32 ? Float64(value) : value; context=:compact => true)
type_text(T::Type) = Missing <: T && T !== Any && T !== Missing ? "$(nonmissingtype(T))?" : string(T)

function aligned(cells::Vector{String})
    points = [something(findfirst('.', cell), length(cell) + 1) for cell in cells]
    shifted = [' '^(maximum(points) - point) * cell for (cell, point) in zip(cells, points)]
    return rpad.(shifted, maximum(textwidth, shifted; init=0))
end

function column_lines(name::String, column::AbstractVector)
    is_numeric = nonmissingtype(eltype(column)) <: Number
    cells = String[cell_text(value) for value in column]
    head = [name, type_text(eltype(column))]
    body = is_numeric ? aligned(cells) : cells
    width = maximum(textwidth, [head; body])
    return [rpad.(head, width); (is_numeric ? lpad : rpad).(body, width)]
end

Base.summary(df::DataFrame) = "$(nrow(df))×$(ncol(df)) DataFrame"

function Base.show(io::IO, df::DataFrame; allrows::Bool=!get(io, :limit, false), allcols::Bool=true)
    print(io, summary(df))
    ncol(df) == 0 && return
    shown = allrows ? nrow(df) : min(nrow(df), MOST_ROWS)
    lines = [join(cells, "  ") for cells in zip((column_lines(name, df[1:shown, name]) for name in names(df))...)]
    margin = max(3, ndigits(shown))
    for (i, line) in enumerate(lines)
        print(io, "\n ", lpad(i == 1 ? "Row" : i == 2 ? "" : i - 2, margin), " │ ", rstrip(line))
        i == 2 && print(io, '\n', "─"^(margin + 2), '┼', "─"^(textwidth(line) + 2))
    end
    shown < nrow(df) && print(io, "\n ", lpad('⋮', margin), " │ ", nrow(df) - shown, " rows omitted")
    return nothing
end

Base.show(df::DataFrame; options...) = show(stdout, df; options...)
Base.show(io::IO, row::DataFrameRow) = print(io, "DataFrameRow", NamedTuple(row))

"Matrices as text, with a delimiter between cells and one row on each line."
module DelimitedFiles

export readdlm, writedlm

include("cells.jl")
include("causes.jl")

"""
    readdlm(source, [delimiter], [T], [eol]; header, skipstart, skipblanks, quotes, comments, comment_char, dims)

Reads a matrix from a path, a stream or bytes. With no delimiter, runs of white space separate cells. With no
`T`, the result holds `Float64`s if every cell is a number, and otherwise numbers and strings as they come.
"""
readdlm(source; options...) = read_table(source, nothing, nothing, '\n'; options...)
readdlm(source, T::Type; options...) = read_table(source, nothing, T, '\n'; options...)
readdlm(source, delimiter::AbstractChar, eol::AbstractChar='\n'; options...) =
    read_table(source, delimiter, nothing, eol; options...)
readdlm(source, delimiter::AbstractChar, T::Type, eol::AbstractChar='\n'; options...) =
    read_table(source, delimiter, T, eol; options...)

source_text(source::Union{AbstractString,IO,Base.AbstractCmd}) = read(source, String)
source_text(bytes::AbstractVector{UInt8}) = String(copy(bytes))

function read_table(source, delimiter, T::Union{Type,Nothing}, eol::AbstractChar; header::Bool=false,
                    skipstart::Integer=0, skipblanks::Bool=true, quotes::Bool=true, comments::Bool=false,
                    comment_char::AbstractChar='#', dims=nothing, use_mmap::Bool=false)
    text = String(chopprefix(source_text(source), "\ufeff"))
    dialect = Dialect(text, delimiter, eol, quotes, comments ? comment_char : nothing)
    rows = split_rows(dialect, text, skipstart, skipblanks)
    isempty(rows) &&
        throw(ArgumentError("there are no rows to read$(source isa AbstractString ? " in $(repr(source))" : "")"))
    width = maximum(row -> length(row.cells), rows)
    names = header ? popfirst!(rows) : nothing
    table = T === nothing ? guessed_table(rows, width) : typed_table(T, rows, width)
    dims === nothing || dims == size(table) || dims == size(table) .+ (header, 0) ||
        throw(DimensionMismatch("the table has size $(size(table)), not the given dims $dims"))
    header ? (table, AbstractString[cell(names, j) for _ in 1:1, j in 1:width]) : table
end

cell(row::Row, j::Int) = j <= length(row.cells) ? row.cells[j] : SubString("")

cell_value(::Type{T}, text::AbstractString) where {T<:Number} =
    (number = tryparse(T, text)) === nothing && !isascii(text) ? tryparse(T, strip(text)) : number
cell_value(::Type{T}, text::AbstractString) where {T<:AbstractString} = convert(T, text)
cell_value(::Type{Char}, text::AbstractString) = length(text) == 1 ? text[1] : nothing
cell_value(::Type{Any}, text::AbstractString) =
    (number = cell_value(Float64, text)) === nothing ? something(tryparse(Bool, text), text) :
    isinteger(number) ? something(tryparse(Int, text), number) : number

function typed_table(::Type{T}, rows::Vector{Row}, width::Int) where {T}
    table = Matrix{T}(undef, length(rows), width)
    for (i, row) in enumerate(rows), j in 1:width
        value = cell_value(T, cell(row, j))
        table[i, j] = value === nothing ? error(cell_problem(T, rows, i, j)) : value
    end
    table
end

function cell_problem(T::Type, rows::Vector{Row}, i::Int, j::Int)
    text, cause = cell(rows[i], j), likely_cause(rows, i, j)
    "at line $(rows[i].line), column $j: " *
        (isempty(text) ? "missing value" : "file entry $(repr(text)) cannot be converted to $T") *
        (cause === nothing ? "" : ". $cause")
end

# Text is a valid result, so a table that seems meant to be numbers only gets a warning.
function mixed_table(rows::Vector{Row}, width::Int, i::Int, j::Int)
    cause = layout_cause(rows, i, j)
    cause === nothing || @warn "readdlm: the table is not all numbers, from line $(rows[i].line), column $j. $cause"
    typed_table(Any, rows, width)
end

function guessed_table(rows::Vector{Row}, width::Int)
    table = Matrix{Float64}(undef, length(rows), width)
    for (i, row) in enumerate(rows), j in 1:width
        value = cell_value(Float64, cell(row, j))
        value === nothing && return mixed_table(rows, width, i, j)
        table[i, j] = value
    end
    table
end

function write_cell(io::IO, x, delimiter, quotes::Bool)
    needs_quotes = quotes && x isa AbstractString && (occursin(delimiter, x) || any(in("\"\n"), x))
    needs_quotes ? print(io, '"', replace(x, '"' => "\"\""), '"') : print(io, x)
end

table_rows(table::AbstractMatrix) = eachrow(Base.printable(table))
table_rows(table::AbstractArray) = Base.printable(table)
table_rows(table) = table

"""
    writedlm(destination, table, delimiter='\\t'; quotes=true)

Writes a matrix, a vector or an iterator of rows to a path or a stream.
"""
function writedlm(io::IO, table, delimiter='\t'; quotes::Bool=true)
    for row in table_rows(table)
        for (j, x) in enumerate(row isa AbstractString || !applicable(iterate, row) ? (row,) : row)
            j > 1 && print(io, delimiter)
            write_cell(io, x, delimiter, quotes)
        end
        println(io)
    end
end

writedlm(path::AbstractString, table, delimiter='\t'; options...) =
    open(io -> writedlm(io, table, delimiter; options...), path, "w")

end

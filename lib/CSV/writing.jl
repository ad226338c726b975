# From a table to text.

function field_text(value, delim, decimal::Char, missingstring::AbstractString)
    value === nothing && throw(ArgumentError("`nothing` cannot be written; use `missing`"))
    text = value === missing ? missingstring : value isa AbstractFloat ? replace(string(value), '.' => decimal) : string(value)
    return any(mark -> occursin(mark, text), (delim, '"', '\n', '\r')) ? '"' * replace(text, '"' => "\"\"") * '"' : text
end

# A dictionary of anything but columns is a list of pairs.
as_table(table::DataFrame) = table
as_table(entries::AbstractDict) =
    all(value -> value isa AbstractVector, values(entries)) ? DataFrame(Pair[entries...]) :
    DataFrame(first=collect(keys(entries)), second=collect(values(entries)))
as_table(table) = DataFrame(table)

"""
    CSV.write(file, table; delim=',', decimal='.', append=false, header=!append, missingstring="")

Write anything that `DataFrame` accepts. `header` may be a vector of names.
"""
function write(io::IO, table; delim=',', decimal::Char='.', append::Bool=false, header=!append,
               writeheader::Bool=header isa Bool ? header : !append, missingstring::AbstractString="")
    df = as_table(table)
    heading = header isa Bool ? names(df) : header
    length(heading) == size(df, 2) || throw(ArgumentError("`header` has $(length(heading)) names for $(size(df, 2)) columns"))
    write_line(values) = println(io, join((field_text(value, delim, decimal, missingstring) for value in values), delim))
    writeheader && write_line(heading)
    foreach(write_line, eachrow(df))
    return io
end

function write(path::AbstractString, table; append::Bool=false, options...)
    bytes = take!(write(IOBuffer(), table; append, options...)) # made first, so that a failure leaves an earlier file as it was
    open(io -> Base.write(io, bytes), path, append ? "a" : "w")
    return path
end

write(file; options...) = table -> write(file, table; options...)

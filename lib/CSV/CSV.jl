"Reading and writing delimited text as a `DataFrame`."
module CSV

using DataFrames: DataFrame, columns

function field_text(value, delim, missingstring::AbstractString)
    value === nothing && throw(ArgumentError("`nothing` cannot be written; use `missing`"))
    text = value === missing ? missingstring : string(value)
    return any(mark -> occursin(mark, text), (delim, '"', '\n', '\r')) ? '"' * replace(text, '"' => "\"\"") * '"' : text
end

"""
    CSV.write(file, table; delim=',', append=false, header=!append, missingstring="")

Write anything that `DataFrame` accepts. `header` may be a vector of names.
"""
function write(io::IO, table; delim=',', append::Bool=false, writeheader::Bool=!append, header=writeheader, missingstring="")
    df = table isa DataFrame ? table : DataFrame(table)
    write_line(values) = println(io, join((field_text(value, delim, missingstring) for value in values), delim))
    header === false || write_line(header === true ? names(df) : header)
    foreach(write_line, eachrow(df))
    return io
end

function write(path::AbstractString, table; append::Bool=false, options...)
    open(io -> write(io, table; append, options...), path, append ? "a" : "w")
    return path
end

write(file; options...) = table -> write(file, table; options...)

include("reading.jl")

end

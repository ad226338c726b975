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

# The fields of each line. Inside quotes, delimiters and line ends are text, and a doubled quote is one quote.
function records(text::String, delim::Char)
    lines, fields, field, is_quoted, previous = Vector{String}[], String[], IOBuffer(), false, '\0'
    for c in text * '\n'
        if c == '"'
            previous == '"' && !is_quoted && print(field, c)
            is_quoted = !is_quoted
        elseif is_quoted || !(c in (delim, '\n', '\r'))
            print(field, c)
        elseif c != '\r'
            push!(fields, String(take!(field)))
            c == '\n' && (fields == [""] || push!(lines, fields); fields = String[])
        end
        previous = c
    end
    is_quoted && throw(ArgumentError("a quoted field is never closed"))
    return lines
end

function typed_column(fields::Vector{String}, given::Union{Type,Nothing}, missingstring)
    is_missing(field) = field in vcat(missingstring)
    present = filter(!is_missing, fields)
    fits(T) = all(field -> tryparse(T, field) !== nothing, present)
    T = given !== nothing ? nonmissingtype(given) : fits(Int) ? Int : fits(Float64) ? Float64 : fits(Bool) ? Bool : String
    values = [is_missing(field) ? missing : T <: AbstractString ? field : parse(T, field) for field in fields]
    return collect(length(present) == length(fields) ? T : Union{Missing,T}, values)
end

given_type(types::Union{Type,Nothing}, ::Int, ::String) = types
given_type(types::AbstractVector, j::Int, ::String) = types[j]
given_type(types::AbstractDict, j::Int, name::String) = get(types, j, get(types, name, get(types, Symbol(name), nothing)))

likely_delimiter(text::String) = something(filter(in(readline(IOBuffer(text))), (',', '\t', ';', '|'))..., ',')

"""
    CSV.File(file; header=1, delim, skipto, limit, types, missingstring="", comment)

A file's table, as a `DataFrame`. `header` is a line's number, `false` or a vector of names.
"""
function File(file::Union{AbstractString,IO}; header=1, delim=nothing, skipto=nothing, limit::Integer=typemax(Int), types=nothing,
              missingstring="", comment=nothing)
    text = String(chopprefix(Base.read(file, String), "\ufeff"))
    comment === nothing || (text = join(filter(!startswith(comment), split(text, '\n')), '\n'))
    lines = records(text, delim === nothing ? likely_delimiter(text) : only(delim))
    isempty(lines) && return DataFrame()
    heading = header isa Integer ? Int(header) : 0
    names = heading > 0 ? lines[heading] : header isa Integer ? string.("Column", eachindex(lines[1])) : String.(header)
    rows = first(lines[something(skipto, heading + 1):end], limit)
    long = findfirst(row -> length(row) > length(names), rows)
    long === nothing || throw(ArgumentError("row $long has $(length(rows[long])) fields for $(length(names)) columns"))
    column(j) = typed_column(String[get(row, j, first(vcat(missingstring))) for row in rows], given_type(types, j, names[j]), missingstring)
    return DataFrame(map(column, eachindex(names)), names; copycols=false)
end

read(file, sink; options...) = sink(File(file; options...))

end

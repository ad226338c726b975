# From a file to a table: which lines and columns are read, and under what names.

function identifier(name::String)
    plain = replace(strip(name), !Base.is_id_char => '_')
    return replace(Base.isidentifier(plain) ? plain : '_' * plain, r"_+" => "_")
end

# A name that is used again gets `_1`, `_2` and so on.
function distinct(names::Vector{String})
    taken, seen = Set(names), Set{String}()
    fresh(name) = first(new for new in ("$(name)_$k" for k in eachindex(names)) if !(new in taken))
    return map(names) do name
        chosen = name in seen ? fresh(name) : name
        push!(taken, chosen), push!(seen, chosen)
        chosen
    end
end

function column_names(first_row::Record, header)
    header isa Integer || return String.(header)
    names = header > 0 ? first_row.fields : fill("", length(first_row.fields))
    header > 0 && count(isempty, names) > 1 && @warn "CSV: several columns have no name. If that line is a title, pass header=n"
    return [isempty(name) ? "Column$j" : name for (j, name) in enumerate(names)]
end

function settled_names(names::Vector{String}, normalizes::Bool)
    normalizes && return distinct(map(identifier, names))
    padded = findfirst(name -> strip(name) != name, names)
    padded === nothing || @warn "CSV: the name $(repr(names[padded])) keeps its spaces. To drop them, pass normalizenames=true"
    return distinct(names)
end

function check_rows(rows::Vector{Record}, width::Int)
    described(i) = "line $(rows[i].line) has $(length(rows[i].fields)) fields for $width columns"
    long, short = findfirst(row -> length(row.fields) > width, rows), findfirst(row -> length(row.fields) < width, rows)
    long === nothing || throw(ArgumentError(described(long) *
        ". If the names are not on the first line, pass header=n; if the delimiter was misjudged, pass delim"))
    short === nothing || @warn "CSV: $(described(short)); the rest are missing"
    bare = findfirst(row -> all(is_blank, row.fields), rows)
    bare === nothing || @warn "CSV: line $(rows[bare].line) has only delimiters, and is read as a row of missing values"
end

given_type(types::Union{Type,Nothing}, ::Int, ::String) = types
given_type(types::AbstractVector, j::Int, ::String) = types[j]
given_type(types::AbstractDict, j::Int, name::String) = get(types, j, get(types, name, get(types, Symbol(name), nothing)))

function check_types(types, names::Vector{String})
    types isa AbstractDict || return
    for key in keys(types)
        key in eachindex(names) || string(key) in names || throw(ArgumentError("`types` has $(repr(key)), which is no column"))
    end
end

# `doubted_delim` is `nothing` if the caller has said what the decimal mark is.
function table(rows::Vector{Record}, names::Vector{String}, types, spelling::Spelling, doubted_delim::Union{Char,Nothing})
    check_rows(rows, length(names))
    check_types(types, names)
    columns = map(enumerate(names)) do (j, name)
        fields = String[get(row.fields, j, spelling.missings[1]) for row in rows]
        column = typed_column(fields, name, given_type(types, j, name), spelling)
        doubted_delim !== nothing && nonmissingtype(eltype(column)) <: AbstractFloat && check_points(fields, name, rows, doubted_delim)
        column
    end
    return DataFrame(columns, names; copycols=false)
end

function file_text(file::Union{AbstractString,IO})
    text = Base.read(file, String)
    '\0' in text && throw(ArgumentError("the file has zero bytes, as UTF-16 and binary files do: save it as UTF-8 text"))
    return String(chopprefix(text, "\ufeff"))
end

"""
    CSV.File(file; header=1, skipto, limit, comment, delim, ignorerepeated=false, decimal='.', groupmark,
             missingstring="", types, normalizenames=false, select, drop)

A file's table, as a `DataFrame`. `header` is a line's number, `false`, or a vector of names.
"""
function File(file::Union{AbstractString,IO}; header=1, skipto::Integer=1, limit::Integer=typemax(Int), comment=nothing,
              delim=nothing, ignorerepeated::Bool=false, decimal::Union{Char,Nothing}=nothing, groupmark::Union{Char,Nothing}=nothing,
              missingstring="", types=nothing, normalizenames::Bool=false, select=(:), drop=Int[])
    text, spelling = blank_comments(file_text(file), comment), Spelling(something(decimal, '.'), groupmark, vcat(missingstring))
    spelling.decimal == groupmark && throw(ArgumentError("`groupmark` must differ from `decimal`, which is $(repr(groupmark))"))
    has_heading = header isa Integer && header > 0
    start = has_heading ? Int(header) : Int(skipto)
    mark = delim === nothing ? likely_delimiter(text, start, spelling.decimal) : only(delim)
    rows = filter!(row -> row.line >= start, records(text, mark))
    ignorerepeated && foreach(row -> filter!(!isempty, row.fields), rows)
    isempty(rows) && return DataFrame()
    names = settled_names(column_names(has_heading ? popfirst!(rows) : rows[1], header), normalizenames)
    whole = table(first(filter!(row -> row.line >= skipto, rows), limit), names, types, spelling, decimal === nothing ? mark : nothing)
    return whole[!, intersect(positions(whole, Not(drop)), positions(whole, select))]
end

"`sink` of a file's table, as in `CSV.read(path, DataFrame)`. The options are those of `CSV.File`."
read(file, sink; options...) = sink(File(file; options...))

# From text to fields, and from those to typed columns.

# The fields of each line that is not blank. Inside quotes, delimiters and line ends are text, and a doubled quote is
# one quote. A quote in the middle of a field, as in `5" pipe`, opens nothing.
function records(text::String, delim::Char)
    lines, fields, field, is_quoted, may_open, previous = Vector{String}[], String[], IOBuffer(), false, true, '\0'
    for c in text * '\n'
        if c == '"' && (is_quoted || may_open)
            previous == '"' && !is_quoted && print(field, c)
            is_quoted = !is_quoted
        elseif is_quoted || !(c in (delim, '\n', '\r'))
            print(field, c)
            may_open &= is_quoted || isspace(c)
        else
            push!(fields, String(take!(field)))
            may_open = true
            c == delim || (length(fields) == 1 && all(isspace, fields[1]) || push!(lines, fields); fields = String[])
        end
        previous = c
    end
    is_quoted && throw(ArgumentError("a quoted field is never closed"))
    return lines
end

# The delimiter that the heading has most of, or the first line if there is no heading.
function likely_delimiter(lines::Vector{<:AbstractString}, heading::Int)
    line = replace(get(filter(!isempty, lines), max(heading, 1), ""), r"\"[^\"]*\"" => "")
    return argmax(mark -> count(mark, line), (',', '\t', ';', '|'))
end

field_value(::Type{T}, field::String, ::Char) where {T<:AbstractString} = field
field_value(::Type{T}, field::String, ::Char) where {T} = tryparse(T, strip(field))
field_value(::Type{T}, field::String, decimal::Char) where {T<:AbstractFloat} =
    decimal == '.' ? tryparse(T, strip(field)) : '.' in field ? nothing : tryparse(T, replace(strip(field), decimal => '.'))

function guessed_type(fields::Vector{String}, name::String, decimal::Char)
    fits(T::Type, mark::Char=decimal) = all(field -> field_value(T, field, mark) !== nothing, fields)
    for T in (Int, Float64, Bool)
        fits(T) && return T
    end
    odd = filter(field -> field_value(Float64, field, decimal) === nothing, fields)
    if fits(Float64, ',')
        @warn "CSV: the column $(repr(name)) is read as text. If its commas are decimal, pass decimal=','"
    elseif 2 * length(odd) < length(fields)
        @warn "CSV: the column $(repr(name)) is read as text, since $(repr(odd[1])) is no number"
    end
    return String
end

function typed_column(fields::Vector{String}, name::String, given::Union{Type,Nothing}, missingstring, decimal::Char)
    is_missing(field) = field in vcat(missingstring)
    T = given === nothing ? guessed_type(filter(!is_missing, fields), name, decimal) : nonmissingtype(given)
    values = [is_missing(field) ? missing : field_value(T, field, decimal) for field in fields]
    bad = findfirst(isnothing, values)
    bad === nothing || throw(ArgumentError("in row $bad of the column $(repr(name)), $(repr(fields[bad])) is no $T"))
    return collect(any(ismissing, values) ? Union{Missing,T} : T, values)
end

given_type(types::Union{Type,Nothing}, ::Int, ::String) = types
given_type(types::AbstractVector, j::Int, ::String) = types[j]
given_type(types::AbstractDict, j::Int, name::String) = get(types, j, get(types, name, get(types, Symbol(name), nothing)))

function column_names(lines::Vector{Vector{String}}, header)
    header isa Integer || return String.(header)
    names = header > 0 ? lines[Int(header)] : fill("", length(lines[1]))
    header > 0 && count(isempty, names) > 1 && @warn "CSV: several columns have no name. If that line is a title, pass header=n"
    return [isempty(name) ? "Column$j" : name for (j, name) in enumerate(names)]
end

function check_widths(rows::Vector{Vector{String}}, width::Int)
    long, short = findfirst(row -> length(row) > width, rows), findfirst(row -> length(row) < width, rows)
    long === nothing || throw(ArgumentError("row $long has $(length(rows[long])) fields for $width columns. " *
        "If the names are not on the first line, pass header=n; if the delimiter was misjudged, pass delim"))
    short === nothing || @warn "CSV: row $short has $(length(rows[short])) fields for $width columns; the rest are missing"
end

"""
    CSV.File(file; header=1, delim, decimal='.', skipto, limit, types, missingstring="", comment)

A file's table, as a `DataFrame`. `header` is `false`, a vector of names, or a number that counts the lines that are
neither blank nor comments.
"""
function File(file::Union{AbstractString,IO}; header=1, delim=nothing, decimal::Char='.', skipto=nothing,
              limit::Integer=typemax(Int), types=nothing, missingstring="", comment=nothing)
    text = String(chopprefix(Base.read(file, String), "\ufeff"))
    comment === nothing || (text = join(filter(!startswith(comment), split(text, r"(?<=\n)|(?<=\r)(?!\n)"))))
    heading = header isa Integer ? Int(header) : 0
    lines = records(text, delim === nothing ? likely_delimiter(split(text, ('\r', '\n')), heading) : only(delim))
    isempty(lines) && return DataFrame()
    names, rows = column_names(lines, header), first(lines[something(skipto, heading + 1):end], limit)
    check_widths(rows, length(names))
    column(j) = typed_column(String[get(row, j, first(vcat(missingstring))) for row in rows], names[j],
                             given_type(types, j, names[j]), missingstring, decimal)
    return DataFrame(map(column, eachindex(names)), names; copycols=false)
end

read(file, sink; options...) = sink(File(file; options...))

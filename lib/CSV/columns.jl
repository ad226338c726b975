# From fields to typed columns.

# How a file spells its values.
struct Spelling
    decimal::Char
    groupmark::Union{Regex,Nothing}
    missings::Vector{String}
end

# A group has three digits, so that `2,5` never turns into 25.
Spelling(decimal::Char, mark::Char, missings::Vector) = Spelling(decimal, r"(?<=\d)" * mark * r"(?=\d{3}(?!\d))", missings)

const TRUTHS = Dict("true" => true, "True" => true, "TRUE" => true, "T" => true, "1" => true,
                    "false" => false, "False" => false, "FALSE" => false, "F" => false, "0" => false)

# The value of type `T` that a field spells, or `nothing`.
field_value(::Type{<:AbstractString}, field::String, ::Spelling) = field
field_value(::Type{Symbol}, field::String, ::Spelling) = Symbol(field)
field_value(::Type{Bool}, field::String, ::Spelling) = get(TRUTHS, strip(field), nothing)
field_value(::Type{T}, field::String, ::Spelling) where {T} = tryparse(T, strip(field))

function field_value(::Type{T}, field::String, spelling::Spelling) where {T<:Real}
    text = spelling.groupmark === nothing ? strip(field) : replace(strip(field), spelling.groupmark => "")
    any(in("xXbo"), text) && return nothing # `parse` would take other bases
    spelling.decimal == '.' && return tryparse(T, text)
    return '.' in text ? nothing : tryparse(T, replace(text, spelling.decimal => '.'))
end

fits(T::Type, fields::Vector{String}, spelling::Spelling) = all(field -> field_value(T, field, spelling) !== nothing, fields)

# Only whole ISO forms count, since `parse` also takes one that stops early.
const TIME_SHAPES = (Date => r"^\s*\d{4}-\d\d-\d\d\s*$", Time => r"^\s*\d\d:\d\d:\d\d(\.\d+)?\s*$",
                     DateTime => r"^\s*\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?\s*$")

function guessed_type(fields::Vector{String}, name::String, spelling::Spelling)
    isempty(fields) && return Missing
    for T in (Int, Int128, Float64, Bool)
        fits(T, fields, spelling) && return T
    end
    for (T, shape) in TIME_SHAPES
        all(contains(shape), fields) && fits(T, fields, spelling) && return T
    end
    cause = cause_of_text(fields, spelling)
    cause === nothing || @warn "CSV: the column $(repr(name)) is read as text$cause"
    return String
end

const OTHER_SPELLINGS = (('.', nothing) => "decimal='.'", (',', nothing) => "decimal=','", ('.', ',') => "groupmark=','",
                         (',', '.') => "decimal=',' and groupmark='.'")

# Why a column that looks like numbers is not read as such, or `nothing`.
function cause_of_text(fields::Vector{String}, spelling::Spelling)
    odd = filter(field -> field_value(Float64, field, spelling) === nothing, fields)
    cures = [cure for (marks, cure) in OTHER_SPELLINGS if fits(Float64, fields, Spelling(marks..., spelling.missings))]
    isempty(cures) || return ". If $(repr(odd[1])) is a number, pass $(join(cures, ", or else "))"
    return 2 * length(odd) <= length(fields) ? ", since $(repr(odd[1])) is no number" : nothing
end

function typed_column(fields::Vector{String}, name::String, given::Union{Type,Nothing}, spelling::Spelling)
    T = given === nothing ? guessed_type(filter(!in(spelling.missings), fields), name, spelling) : nonmissingtype(given)
    has_gaps = any(in(spelling.missings), fields) || (given !== nothing && Missing <: given)
    return fill_column!(Vector{has_gaps ? Union{Missing,T} : T}(undef, length(fields)), T, fields, name, spelling)
end

function fill_column!(column::Vector, ::Type{T}, fields::Vector{String}, name::String, spelling::Spelling) where {T}
    for (i, field) in enumerate(fields)
        value = field in spelling.missings ? missing : field_value(T, field, spelling)
        value === nothing && throw(ArgumentError("in row $i of the column $(repr(name)), $(repr(field)) is no $T"))
        column[i] = value
    end
    return column
end

const POINT_GROUPS = r"^\s*[-+]?[1-9]\d{0,2}(\.\d{3})*\s*$" # 950 or 1.200
const COMMA_GROUPS = r"^\s*[-+]?[1-9]\d{0,2}(,\d{3})+\s*$"
const DECIMAL_COMMA = r"^\s*[-+]?[\d.]*\d,\d+([eE][-+]?\d+)?\s*$"

# Where decimals follow a comma, `1.200` is twelve hundred. Such a field is refused if another one has a decimal comma,
# and warned of if only semicolons and the whole numbers beside it hint at that.
function check_points(fields::Vector{String}, name::String, rows::Vector{Record}, delim::Char)
    all(field -> is_blank(field) || contains(field, POINT_GROUPS), fields) || return
    i = @something findfirst(contains('.'), fields) return
    doubt = "in row $i of the column $(repr(name)), the point in $(repr(fields[i])) may mark thousands"
    cure = "Pass decimal=',' and groupmark='.' if it does, and decimal='.' if not"
    for row in rows, field in row.fields
        contains(field, DECIMAL_COMMA) && !(delim == ',' && contains(field, COMMA_GROUPS)) &&
            throw(ArgumentError("$doubt, since $(repr(field)) has a decimal comma. $cure"))
    end
    delim == ';' && any(field -> !is_blank(field) && !('.' in field), fields) && @warn "CSV: $doubt. $cure"
end

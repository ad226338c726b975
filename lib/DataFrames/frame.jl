# Making a table, and adding to it.

abstract type AbstractDataFrame end

struct DataFrame <: AbstractDataFrame
    columns::Vector{AbstractVector}
    names::Vector{Symbol}

    function DataFrame(columns::AbstractVector, names::AbstractVector{<:Union{Symbol,AbstractString}}; copycols::Bool=true)
        length(columns) == length(names) || throw(DimensionMismatch("$(length(columns)) columns have $(length(names)) names"))
        allunique(names) || throw(ArgumentError("the column names $names are not all different"))
        lengths = unique(length(column) for column in columns if column isa AbstractVector)
        length(lengths) <= 1 || throw(DimensionMismatch("the columns have different lengths: $(join(lengths, ", "))"))
        return new(AbstractVector[as_column(column, get(lengths, 1, 1), copycols) for column in columns], Symbol.(names))
    end
end

const Name = Union{Symbol,AbstractString}

as_column(values::AbstractVector, ::Int, copies::Bool) = copies || values isa AbstractRange ? collect(values) : values
as_column(value, rows::Int, ::Bool) = fill(value, rows)
as_column(value::Ref, rows::Int, ::Bool) = fill(value[], rows)
as_column(::AbstractArray, ::Int, ::Bool) = throw(ArgumentError("a column must be a vector or a single value"))

columns(df::DataFrame) = getfield(df, :columns)
Base.propertynames(df::DataFrame) = copy(getfield(df, :names))
Base.names(df::DataFrame) = String.(getfield(df, :names))

DataFrame(named::AbstractVector{<:Pair}; copycols::Bool=true) =
    DataFrame(Any[pair.second for pair in named], Symbol[Symbol(pair.first) for pair in named]; copycols)
DataFrame(; copycols::Bool=true, named...) = DataFrame(Pair[named...]; copycols)
DataFrame(first::Pair, others::Pair...; options...) = DataFrame(Pair[first, others...]; options...)
DataFrame(named::AbstractDict; options...) = DataFrame(sort!(Pair[named...]; by=first); options...)
DataFrame(named::NamedTuple; options...) = DataFrame(; named..., options...)
DataFrame(df::DataFrame; options...) = DataFrame(columns(df), propertynames(df); options...)
DataFrame(matrix::AbstractMatrix, names::Union{AbstractVector,Symbol}) = DataFrame(collect(eachcol(matrix)), names)

row_fields(row::AbstractDict) = row
row_fields(row::Union{AbstractArray,Number,AbstractString,Symbol}) =
    throw(ArgumentError("a $(typeof(row)) is no row with names. For columns, give their names or `:auto` as well"))
row_fields(row) = Dict(name => getproperty(row, name) for name in propertynames(row))

function DataFrame(rows::AbstractVector)
    isempty(rows) && return DataFrame()
    fields = map(row_fields, rows)
    return DataFrame(Pair[string(name) => [row[name] for row in fields] for name in keys(fields[1])])
end

function DataFrame(columns::AbstractVector, naming::Symbol)
    naming === :auto || throw(ArgumentError("the names must be a vector or `:auto`, not `:$naming`"))
    return DataFrame(columns, Symbol.("x", eachindex(columns)))
end

ncol(df::DataFrame) = length(columns(df))
nrow(df::DataFrame) = ncol(df) == 0 ? 0 : length(columns(df)[1])
Base.size(df::DataFrame) = (nrow(df), ncol(df))
Base.size(df::DataFrame, dim::Integer) = size(df)[dim]
Base.axes(df::DataFrame, dim::Integer) = Base.OneTo(size(df, dim))
Base.lastindex(df::DataFrame, dim::Integer) = size(df, dim)
Base.isempty(df::DataFrame) = nrow(df) == 0
Base.empty!(df::DataFrame) = (foreach(empty!, columns(df)); df)
Base.copy(df::DataFrame) = DataFrame(df)
Base.:(==)(a::DataFrame, b::DataFrame) = names(a) == names(b) && columns(a) == columns(b)
Base.isequal(a::DataFrame, b::DataFrame) = names(a) == names(b) && isequal(columns(a), columns(b))
Base.hash(df::DataFrame, h::UInt) = hash(columns(df), hash(names(df), h))
(::Type{A})(df::DataFrame) where {A<:Union{Array,Matrix}} = A(hcat(columns(df)...))

function row_values(df::DataFrame, row)
    is_named = row isa Union{NamedTuple,AbstractDict}
    length(row) == ncol(df) || throw(DimensionMismatch("the row has $(length(row)) values for $(ncol(df)) columns"))
    return is_named ? Any[row[haskey(row, name) ? name : String(name)] for name in propertynames(df)] : collect(Any, row)
end

function Base.push!(df::DataFrame, row; promote::Bool=false)
    if ncol(df) == 0 && row isa Union{NamedTuple,AbstractDict}
        foreach(((name, value),) -> df[!, name] = [value], pairs(row))
        return df
    end
    values = row_values(df, row)
    promote && return append!(df, DataFrame([[value] for value in values], names(df)); promote)
    converted = Any[convert(eltype(column), value) for (column, value) in zip(columns(df), values)] # before any column grows
    allunique(objectid, columns(df)) || throw(ArgumentError("two columns are one vector, so no row can be added: copy one"))
    foreach(push!, columns(df), converted)
    return df
end

# A column stays the same vector if its type allows, since the program may hold it.
function refill!(df::DataFrame, contents::Vector{AbstractVector})
    for (j, (old, new)) in enumerate(zip(columns(df), contents))
        eltype(new) == eltype(old) ? copy!(old, new) : (columns(df)[j] = new)
    end
    return df
end

function Base.append!(df::DataFrame, other::DataFrame; promote::Bool=false)
    ncol(df) == 0 && (foreach(name -> df[!, name] = other[:, name], names(other)); return df)
    ncol(other) == 0 && return df
    issetequal(names(df), names(other)) || throw(ArgumentError("the tables' columns differ: $(names(df)) and $(names(other))"))
    joined(name) = promote ? vcat(df[!, name], other[!, name]) : append!(df[:, name], other[!, name])
    refill!(df, AbstractVector[joined(name) for name in names(df)])
    return df
end

Base.append!(df::DataFrame, table; options...) = append!(df, DataFrame(table); options...)

Base.vcat(df::DataFrame, others::DataFrame...) = foldl((all, next) -> append!(all, next; promote=true), others; init=copy(df))
Base.hcat(frames::DataFrame...) = DataFrame(mapreduce(columns, vcat, frames), mapreduce(names, vcat, frames))

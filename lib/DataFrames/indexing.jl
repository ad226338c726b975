# Columns, rows and cells. `df[!, name]` is the column itself, and `df[:, name]` is a copy.

"All columns, or rows, but these."
struct Not{T}
    skipped::T
end

const Column = Union{Name,Integer}

position(df::DataFrame, j::Integer) = 1 <= j <= ncol(df) ? Int(j) : throw(BoundsError(columns(df), j))
position(df::DataFrame, name::Name) = @something findfirst(==(Symbol(name)), getfield(df, :names)) throw(
    ArgumentError("there is no column `$name`; the columns are $(join(names(df), ", "))"))

positions(df::DataFrame, column::Column) = [position(df, column)]
positions(df::DataFrame, list::AbstractVector) = Int[position(df, column) for column in list]
positions(df::DataFrame, mask::AbstractVector{Bool}) = axes(df, 2)[mask]
positions(df::DataFrame, ::Colon) = 1:ncol(df)
positions(df::DataFrame, pattern::Regex) = findall(contains(pattern), names(df))
positions(df::DataFrame, others::Not) = setdiff(1:ncol(df), positions(df, others.skipped))

Base.names(df::DataFrame, chosen) = names(df)[positions(df, chosen)]

picked(column::AbstractVector, rows) = column[rows]
picked(column::AbstractVector, ::typeof(!)) = column
picked(column::AbstractVector, rows::Not) = column[setdiff(eachindex(column), eachindex(column)[rows.skipped])]

function Base.getindex(df::DataFrame, rows, chosen)
    chosen isa Column && return picked(columns(df)[position(df, chosen)], rows)
    rows isa Integer && return DataFrameRow(df[!, chosen], checkbounds(Bool, axes(df, 1), rows) ? rows : throw(BoundsError(axes(df, 1), rows)))
    js = positions(df, chosen)
    return DataFrame([picked(columns(df)[j], rows) for j in js], propertynames(df)[js]; copycols=false)
end

has_column(df::DataFrame, column::Column) = column isa Integer || Symbol(column) in getfield(df, :names)

function Base.setindex!(df::DataFrame, values, rows, column::Column)
    rows === (!) || (rows === (:) && !has_column(df, column)) || return setindex!(df[!, column], values, rows)
    values isa AbstractVector || throw(ArgumentError("a column must be a vector; to repeat one value, use `.=`"))
    ncol(df) == 0 || length(values) == nrow(df) ||
        throw(ArgumentError("the new column has $(length(values)) values, but the table has $(nrow(df)) rows"))
    has_column(df, column) || (push!(columns(df), values); push!(getfield(df, :names), Symbol(column)))
    columns(df)[position(df, column)] = as_column(values, nrow(df), rows === (:))
    return df
end

Base.getproperty(df::DataFrame, name::Symbol) = df[!, name]
Base.getproperty(df::DataFrame, name::AbstractString) = df[!, name]
Base.setproperty!(df::DataFrame, name::Symbol, values) = (df[!, name] = values)

# What `df[!, name] .= values` assigns to. It replaces or adds the column.
struct NewColumn
    df::DataFrame
    name::Column
end

Base.dotview(df::DataFrame, rows, column::Column) =
    rows === (!) || !has_column(df, column) ? NewColumn(df, column) : view(df[!, column], rows)
Base.materialize!(target::NewColumn, values::Broadcast.Broadcasted) =
    target.df[!, target.name] = broadcast((_, value) -> value, axes(target.df, 1), values)

struct DataFrameRow
    df::DataFrame
    number::Int
end

Base.getindex(row::DataFrameRow, column::Column) = getfield(row, :df)[getfield(row, :number), column]
Base.setindex!(row::DataFrameRow, value, column::Column) = (getfield(row, :df)[getfield(row, :number), column] = value)
Base.getproperty(row::DataFrameRow, name::Symbol) = row[name]
Base.setproperty!(row::DataFrameRow, name::Symbol, value) = (row[name] = value)
Base.propertynames(row::DataFrameRow) = propertynames(getfield(row, :df))
Base.length(row::DataFrameRow) = ncol(getfield(row, :df))
Base.iterate(row::DataFrameRow, j::Int=1) = j > length(row) ? nothing : (row[j], j + 1)
Base.NamedTuple(row::DataFrameRow) = (; (propertynames(row) .=> collect(Any, row))...)
Base.eachrow(df::DataFrame) = [DataFrameRow(df, i) for i in 1:nrow(df)]
row_values(df::DataFrame, row::DataFrameRow) = row_values(df, NamedTuple(row))

# A table stands in for a `CSV.File` too, which is a list of rows.
Base.length(df::DataFrame) = nrow(df)
Base.iterate(df::DataFrame, i::Int=1) = i > nrow(df) ? nothing : (DataFrameRow(df, i), i + 1)
Base.broadcastable(::DataFrame) = throw(ArgumentError("Kiln's DataFrames cannot broadcast over a table; use a column, or `Matrix`"))

struct DataFrameColumns <: AbstractVector{AbstractVector}
    df::DataFrame
end

Base.eachcol(df::DataFrame) = DataFrameColumns(df)
Base.size(each::DataFrameColumns) = (ncol(each.df),)
Base.getindex(each::DataFrameColumns, column::Union{Int,Name}) = each.df[!, column]
Base.pairs(each::DataFrameColumns) = propertynames(each.df) .=> columns(each.df)

Base.first(df::DataFrame) = df[1, :]
Base.last(df::DataFrame) = df[nrow(df), :]
Base.first(df::DataFrame, n::Integer) = df[first(axes(df, 1), n), :]
Base.last(df::DataFrame, n::Integer) = df[last(axes(df, 1), n), :]

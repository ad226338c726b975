# A table split by the values in some of its columns. A group's columns are views, so setting a cell changes the table.

struct GroupedDataFrame
    groups::Dict{NamedTuple,DataFrame}
    keys::Vector{NamedTuple}
end

"The groups come in the order of their first rows, unless sorted."
function groupby(df::DataFrame, chosen; sort::Bool=false)
    Key, rows = NamedTuple{Tuple(Symbol.(names(df, chosen)))}, Dict{NamedTuple,Vector{Int}}()
    foreach(((i, key),) -> push!(get!(Vector{Int}, rows, Key(key)), i), enumerate(row_keys(df, chosen)))
    group(key) = DataFrame([view(column, rows[key]) for column in columns(df)], names(df); copycols=false)
    order = collect(NamedTuple, keys(rows))
    return GroupedDataFrame(Dict(key => group(key) for key in order), sort ? sort!(order) : order)
end

Base.keys(grouped::GroupedDataFrame) = grouped.keys
Base.length(grouped::GroupedDataFrame) = length(grouped.keys)
Base.lastindex(grouped::GroupedDataFrame) = length(grouped)
Base.getindex(grouped::GroupedDataFrame, key::NamedTuple) = grouped.groups[key]
Base.getindex(grouped::GroupedDataFrame, i::Integer) = grouped[grouped.keys[i]]
Base.iterate(grouped::GroupedDataFrame, i::Int=1) = i > length(grouped) ? nothing : (grouped[i], i + 1)
Base.show(io::IO, grouped::GroupedDataFrame) = join(io, ["GroupedDataFrame with $(length(grouped)) groups"; map(repr, grouped)], '\n')

"Each group's key, beside what the requests give for that group."
function combine(grouped::GroupedDataFrame, requests...)
    part(key) = DataFrame(Pair[merge(Dict(String(name) => value for (name, value) in pairs(key)), derived_columns(grouped[key], requests))...])
    return vcat(DataFrame(), map(part, keys(grouped))...)
end

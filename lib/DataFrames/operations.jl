# Renaming, choosing, sorting and summarising.

function rename!(df::DataFrame, new_names::AbstractVector{<:Name})
    getfield(df, :names) .= propertynames(DataFrame(columns(df), new_names; copycols=false))
    return df
end

function rename!(df::DataFrame, changes::Pair...)
    new_names = propertynames(df)
    foreach(((old, new),) -> new_names[position(df, old)] = Symbol(new), changes)
    return rename!(df, new_names)
end
rename!(df::DataFrame, changes::Union{AbstractDict,AbstractVector{<:Pair}}) = rename!(df, changes...)
rename(df::DataFrame, changes...) = rename!(copy(df), changes...)

function become!(df::DataFrame, other::DataFrame)
    copy!(columns(df), columns(other))
    copy!(getfield(df, :names), propertynames(other))
    return df
end

function insertcols!(df::DataFrame, place::Integer, added::Pair...)
    named = Pair[name => df[!, name] for name in propertynames(df)]
    return become!(df, DataFrame(Pair[named[1:place-1]; added...; named[place:end]]))
end
insertcols!(df::DataFrame, added::Pair...) = insertcols!(df, ncol(df) + 1, added...)

select(df::DataFrame, chosen::Union{Column,AbstractVector,Colon,Regex,Not}...) =
    df[:, unique(Int[j for each in chosen for j in positions(df, each)])]
select!(df::DataFrame, chosen...) = become!(df, select(df, chosen...))

row_keys(df::DataFrame, chosen) = collect(zip(columns(df)[positions(df, chosen)]...))

Base.sort(df::DataFrame, chosen=(:); rev::Bool=false) = df[sortperm(row_keys(df, chosen); rev), :]
Base.filter(f, df::DataFrame) = df[Bool[f(row) for row in eachrow(df)], :]
Base.filter((chosen, f)::Pair, df::DataFrame) = df[Bool[f(key...) for key in row_keys(df, chosen)], :]
Base.sort!(df::DataFrame, chosen=(:); options...) = become!(df, sort(df, chosen; options...))
Base.filter!(test, df::DataFrame) = become!(df, filter(test, df))

"Each group is a copy of its rows."
struct GroupedDataFrame <: AbstractVector{DataFrame}
    groups::Vector{DataFrame}
    keys::Vector{Symbol}
end

Base.size(grouped::GroupedDataFrame) = size(grouped.groups)
Base.getindex(grouped::GroupedDataFrame, i::Int) = grouped.groups[i]

"Split a table by the values in some columns. The groups come in the order of their first rows, unless sorted."
function groupby(df::DataFrame, chosen; sort::Bool=false)
    rows = Dict{Tuple,Vector{Int}}()
    foreach(((i, key),) -> push!(get!(Vector{Int}, rows, key), i), enumerate(row_keys(df, chosen)))
    order = sort ? sort!(collect(keys(rows))) : keys(rows)
    return GroupedDataFrame([df[rows[key], :] for key in order], propertynames(df)[positions(df, chosen)])
end

# One of `nrow`, `columns => f` and `columns => f => name`, as a named result.
summarise(df::DataFrame, ::typeof(nrow)) = :nrow => nrow(df)

function summarise(df::DataFrame, (source, action)::Pair)
    source === nrow && return action => nrow(df)
    js = positions(df, source)
    f, name = action isa Pair ? action : (action, join([names(df)[js]; Base.isidentifier(nameof(action)) ? nameof(action) : "function"], '_'))
    return name => f(columns(df)[js]...)
end

summaries(df::DataFrame, requests::Tuple) = Pair[summarise(df, request) for request in vcat(requests...)]

combine(df::DataFrame, requests...) = DataFrame(summaries(df, requests))
combine(grouped::GroupedDataFrame, requests...) =
    vcat(DataFrame(), (DataFrame(Pair[[key => df[1, key] for key in grouped.keys]; summaries(df, requests)]) for df in grouped)...)

# Renaming and adding columns, and sorting and filtering rows.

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

row_keys(df::DataFrame, chosen) = collect(zip(columns(df)[positions(df, chosen)]...))

Base.sort(df::DataFrame, chosen=(:); rev::Bool=false) = df[sortperm(row_keys(df, chosen); rev), :]
Base.filter(f, df::DataFrame) = df[Bool[f(row) for row in eachrow(df)], :]
Base.filter((chosen, f)::Pair, df::DataFrame) = df[Bool[f(key...) for key in row_keys(df, chosen)], :]
Base.sort!(df::DataFrame, chosen=(:); options...) = refill!(df, columns(sort(df, chosen; options...)))
Base.filter!(test, df::DataFrame) = refill!(df, columns(filter(test, df)))

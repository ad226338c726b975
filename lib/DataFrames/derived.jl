# Tables whose columns are computed from another's. A request chooses columns as they are, or is one of `nrow`,
# `nrow => name`, `column => name`, `columns => f` and `columns => f => name`.

"Makes a function of values into one of columns."
struct ByRow{F} <: Function
    f::F
end

(each::ByRow)(columns::AbstractVector...) = map(each.f, columns...)

function_name(each::ByRow) = function_name(each.f)
function_name(f::ComposedFunction) = function_name(f.outer) * '_' * function_name(f.inner)
function_name(f) = Base.isidentifier(nameof(f)) ? String(nameof(f)) : "function"

derived(df::DataFrame, chosen) = Pair[name => df[!, name] for name in names(df, chosen)]
derived(df::DataFrame, ::typeof(nrow)) = derived(df, nrow => :nrow)
derived(df::DataFrame, requests::AbstractArray{<:Pair}) = Pair[result for request in requests for result in derived(df, request)]

function derived(df::DataFrame, (source, action)::Pair)
    source === nrow && return Pair[String(action) => nrow(df)]
    action isa Name && return Pair[String(action) => df[!, source]]
    f, name = action isa Pair ? action : (action, join([names(df, source); function_name(action)], '_'))
    return Pair[String(name) => f(columns(df)[positions(df, source)]...)]
end

# A later result takes the place of an earlier one of its name.
derived_columns(df::DataFrame, requests::Tuple) = Dict{String,Any}(result for request in requests for result in derived(df, request))

"A table of the requested columns, which has as many rows as they do."
combine(df::DataFrame, requests...) = DataFrame(Pair[derived_columns(df, requests)...])

"A table of the requested columns, which has the rows of `df`."
function select(df::DataFrame, requests...)
    results = derived_columns(df, requests)
    selected = DataFrame(Any[as_column(result, nrow(df), false) for result in values(results)], collect(keys(results)))
    ncol(selected) == 0 || nrow(selected) == nrow(df) ||
        throw(ArgumentError("the new columns have $(nrow(selected)) values, but the table has $(nrow(df)) rows"))
    return selected
end

transform(df::DataFrame, requests...) = select(df, :, requests...)
select!(df::DataFrame, requests...) = become!(df, select(df, requests...))
transform!(df::DataFrame, requests...) = select!(df, :, requests...)

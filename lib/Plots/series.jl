# From coordinates to a series of numbers, and the room that it takes.

const SERIES_TYPES = (:path, :line, :scatter, :steppre, :steppost, :stepmid, :sticks, :stem, :bar, :histogram, :heatmap, :contour,
                      :hline, :vline, :hspan, :vspan, :shape, :surface, :wireframe)

const SERIES_ALIASES = Dict(:path3d => :path, :scatter3d => :scatter, :step => :steppost, :steps => :steppost,
                            :hist => :histogram, :barhist => :histogram)

is_field(kind) = kind in (:heatmap, :contour, :surface, :wireframe)
is_solid(s::Series) = s[:seriestype] in (:surface, :wireframe) || s[:heights] !== nothing
is_solid(sub::Subplot) = any(is_solid, sub.series)

coordinate(x::Real, ::Vector{String}) = Float64(x)
coordinate(::Union{Missing,Nothing}, ::Vector{String}) = NaN
coordinate(x::Union{AbstractString,Symbol,Char}, categories::Vector{String}) =
    @something(findfirst(==(string(x)), categories), length(push!(categories, string(x)))) - 0.5
coordinate(x, ::Vector{String}) = throw(ArgumentError("cannot plot values of type $(typeof(x))"))
coordinate(x::Union{Dates.Date,Dates.DateTime,Dates.Period}, ::Vector{String}) = Float64(Dates.value(x))

# Dates are placed by their count of days or milliseconds, and the axis turns that back.
function label_dates!(sub::Subplot, name::Symbol, values)
    sub[name] === :auto || return
    eltype(values) <: Dates.Date && (sub.attributes[name] = days -> Dates.Date(1) + Dates.Day(round(Int, days) - 1))
    eltype(values) <: Dates.DateTime &&
        (sub.attributes[name] = ms -> Dates.DateTime(0, 12, 31) + Dates.Second(round(Int, ms / 1000)))
end

coordinates(values, categories::Vector{String}=String[]) = Float64[coordinate(x, categories) for x in values]

# Bars that lie along x. Their series still has their places as `x` and their lengths as `y`.
is_sideways(s::Union{Series,Attributes}) =
    s[:seriestype] in (:bar, :histogram) && (s[:orientation] in (:h, :horizontal) || s[:permute] in ((:x, :y), (:y, :x)))

function settle_kind!(attributes::Attributes)
    kind = attributes[:seriestype] = get(SERIES_ALIASES, attributes[:seriestype], attributes[:seriestype])
    kind in SERIES_TYPES || refuse("the series type `$kind`; it has $(join(SERIES_TYPES, ", "))")
    is_sideways(attributes) || attributes[:permute] === :none || refuse("this `permute` for a `$kind` series")
    is_sideways(attributes) || attributes[:orientation] in (:v, :vertical) || refuse("`orientation` for a `$kind` series")
    attributes[:fill_z] === nothing || kind in (:bar, :shape) || refuse("`fill_z` for a `$kind` series")
    attributes[:fillrange] === false && (attributes[:fillrange] = nothing)
    kind
end

# Gives these points' coordinates, and cuts the attributes that have a value for each point down to them.
function keep_points!(attributes::Attributes, data::Tuple, points::AbstractVector)
    kept(value) = value isa Tuple ? map(kept, value) :
                  value isa AbstractVector && length(value) == length(data[1]) ? on_host(value)[points] : value
    foreach(name -> attributes[name] = kept(attributes[name]), setdiff(keys(attributes), (:bins, :levels)))
    kept(data)
end

function make_series(sub::Subplot, xs, ys, z, attributes::Attributes)
    kind = settle_kind!(attributes)
    foreach(name -> attributes[name] = on_host(attributes[name]), collect(keys(attributes)))
    across, along = is_sideways(attributes) ? (2, 1) : (1, 2)
    x, y = coordinates(xs, sub.categories[across]), coordinates(ys, sub.categories[along])
    label_dates!(sub, Symbol(AXIS_LETTERS[across], :formatter), xs), label_dates!(sub, Symbol(AXIS_LETTERS[along], :formatter), ys)
    is_field(kind) && return field_series(x, y, z, attributes)
    kind === :histogram && return histogram_series(y, attributes)
    for (letter, values) in (("y", y), ("z", something(z, x)))
        length(values) == length(x) || throw(DimensionMismatch("a series has $(length(x)) x values but $(length(values)) $letter values"))
    end
    z === nothing || (attributes[:heights] = coordinates(z))
    kind === :line && return Series(keep_points!(attributes, (x, y), sortperm(x))..., nothing, attributes)
    kind in (:vline, :vspan) ? Series(y, Float64[], nothing, attributes) :
    Series(kind in (:hline, :hspan) ? Float64[] : x, y, nothing, attributes)
end

function field_series(x::Vector{Float64}, y::Vector{Float64}, z::AbstractMatrix, attributes::Attributes)
    spare = attributes[:seriestype] === :heatmap ? (0, 1) : (0,) # a heatmap may be given its cells' edges
    length(x) - size(z, 2) in spare && length(y) - size(z, 1) in spare && !isempty(z) ||
        throw(ArgumentError("a $(join(size(z), '×')) field needs $(size(z, 2)) x values and $(size(z, 1)) y values, " *
                            "but got $(length(x)) and $(length(y)); its rows run along y, so it may need transposing"))
    Series(x, y, coordinates(z), attributes)
end

# An attribute may give one value for each point.
at(value, ::Int) = value
at(values::AbstractVector, i::Int) = values[mod1(i, length(values))]

# How far below and above a point its error bar or ribbon reaches.
reach(amount, i::Int) = amount isa Tuple ? (at(amount[1], i), at(amount[2], i)) : (at(amount, i), at(amount, i))

function bar_widths(s::Series)
    gaps = filter(>(0), diff(sort(s.x)))
    something(s[:bar_width], 0.8 * (isempty(gaps) ? 1 : minimum(gaps)))
end

# The boundaries of `n` cells, from their centres.
function cell_edges(centres::Vector{Float64}, n::Int)
    length(centres) > n && return centres
    n == 1 && return centres[1] .+ [-0.5, 0.5]
    middles = (centres[1:end-1] .+ centres[2:end]) ./ 2
    [2centres[1] - middles[1]; middles; 2centres[end] - middles[end]]
end

# All the coordinates that a series covers along x (1), y (2) or z (3).
extent(s::Series, dim::Int) =
    dim == 3 ? something(s.z, s[:heights], Float64[]) : upright_extent(s, is_sideways(s) ? 3 - dim : dim)

function upright_extent(s::Series, dim::Int)
    kind, values = s[:seriestype], dim == 1 ? s.x : s.y
    kind === :heatmap && return cell_edges(values, size(s.z, 3 - dim))
    kind === :bar && dim == 1 && return [values .- bar_widths(s) ./ 2; values .+ bar_widths(s) ./ 2]
    is_field(kind) && return values
    covered = copy(values)
    for amount in (dim == 1 ? (s[:xerror],) : (s[:yerror], s[:ribbon])),
        i in (amount === nothing ? () : eachindex(values))
        push!(covered, values[i] - reach(amount, i)[1], values[i] + reach(amount, i)[2])
    end
    base = dim == 1 ? nothing : kind in (:bar, :sticks, :stem) ? something(s[:fillrange], 0) : s[:fillrange]
    base === nothing ? covered : append!(covered, base)
end

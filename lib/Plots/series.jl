# From the arguments of `plot` to series of numbers.

const SERIES_TYPES = (:path, :line, :scatter, :steppre, :steppost, :stepmid, :sticks, :stem, :bar, :histogram, :heatmap, :contour,
                      :hline, :vline, :hspan, :vspan, :shape, :surface, :wireframe)

const SERIES_ALIASES = Dict(:path3d => :path, :scatter3d => :scatter, :step => :steppost, :steps => :steppost,
                            :hist => :histogram, :barhist => :histogram)

is_field(kind) = kind in (:heatmap, :contour, :surface, :wireframe)
is_solid(s::Series) = s[:seriestype] in (:surface, :wireframe) || s[:heights] !== nothing
is_solid(sub::Subplot) = any(is_solid, sub.series)

# Arrays may be on a device.
on_host(a::AbstractArray) = Array(Base.printable(a))
on_host(x) = x

columns(matrix::AbstractMatrix) = [matrix[:, j] for j in axes(matrix, 2)]
columns(v::AbstractVector) =
    !isempty(v) && all(item -> item isa Union{AbstractVector,Function}, v) ? map(on_host, v) : [v]
columns(x::Union{Function,Nothing}) = [x]
columns(x::Union{Number,AbstractString}) = [[x]]
columns(items) = columns(collect(items))

is_functions(x) = x isa Function || (x isa AbstractVector && !isempty(x) && all(f -> f isa Function, x))

const FUNCTION_SAMPLES = 400

function line_arguments(data::Tuple, given::Attributes, sub::Subplot)
    if length(data) in (3, 4) && data[1] isa Function && data[2] isa Function
        parameters = length(data) == 3 ? data[3] : range(data[3], data[4], FUNCTION_SAMPLES)
        return map(data[1], parameters), map(data[2], parameters)
    end
    if is_functions(data[1]) && length(data) != 2
        span = length(data) == 3 ? data[2:3] : get(given, :xlims, isempty(sub.series) ? (-5, 5) : xlims(sub))
        return collect(range(span..., FUNCTION_SAMPLES)), data[1]
    end
    length(data) == 2 && return is_functions(data[1]) ? reverse(data) : data
    length(data) == 1 || throw(ArgumentError("a series has at most three coordinates, not $(length(data))"))
    y = data[1] isa Union{Base.Generator,Iterators.Zip} ? collect(data[1]) : data[1]
    y isa Shape && return y.x, y.y
    y isa AbstractVector{Shape} && return [shape.x for shape in y], [shape.y for shape in y]
    y isa Tuple{Any,Any} && return y
    y isa AbstractDict && return collect(keys(y)), collect(values(y))
    y isa AbstractVector{<:Union{Tuple,Pair}} && return first.(y), last.(y)
    y isa AbstractVector{<:Complex} ? (real(y), imag(y)) : (nothing, y)
end

function field_arguments(data::Tuple, is_transposed::Bool=false)
    is_transposed && data[end] isa AbstractMatrix && return field_arguments((Base.front(data)..., permutedims(data[end])))
    length(data) == 1 && data[1] isa AbstractMatrix && return axes(data[1], 2), axes(data[1], 1), data[1]
    length(data) == 3 || throw(ArgumentError("a heatmap or contour plot takes a matrix `z`, or `x, y, z`"))
    x, y, z = vec(data[1]), vec(data[2]), data[3]
    x, y, z isa Function ? [z(a, b) for b in y, a in x] :
    z isa AbstractVector ? permutedims(reshape(z, length(x), length(y))) : z
end

# A matrix of colours is a heatmap that brings its own pixels, with its first row at the top.
function image_data(data::Tuple, given::Attributes, sub::Subplot)
    merge!(given, Attributes(:seriestype => :heatmap, :pixels => Ref(map(pixel, data[end]))))
    merge!(sub.attributes, Attributes(:yflip => get(given, :yflip, true), :aspect_ratio => get(given, :aspect_ratio, 1)))
    [(field_arguments((Base.front(data)..., zeros(size(data[end]))))..., nothing)]
end

# One item of each list for each series. A short list starts again.
matched(lists::AbstractVector...) = [map(list -> list[mod1(i, end)], lists) for i in 1:maximum(length, lists)]

# `plot(n)` makes `n` empty series to `push!` to.
is_count(given::Attributes) = get(given, :seriestype, :path) in (:path, :path3d, :line)

# The `(x, y, z, label)` of each series.
function series_data(arguments::Tuple, given::Attributes, sub::Subplot)
    isempty(arguments) && return []
    data = map(on_host, arguments)
    data isa Tuple{Integer} && is_count(given) && return fill((Float64[], Float64[], nothing, nothing), data[1])
    data[end] isa AbstractMatrix{RGBA} && return image_data(data, given, sub)
    length(data) == 3 && data[3] isa Union{AbstractMatrix,Function} && get!(given, :seriestype, :contour)
    is_field(get(given, :seriestype, nothing)) && return [(field_arguments(data, get(given, :transpose, false))..., nothing)]
    length(data) == 1 && data[1] isa AbstractVector{<:NTuple{3,Real}} && (data = ntuple(k -> getindex.(data[1], k), 3))
    length(data) == 3 && !is_functions(data[1]) && return [(x, y, z, nothing) for (x, y, z) in matched(map(columns, data)...)]
    data[1] isa Union{Shape,AbstractVector{Shape}} && get!(given, :seriestype, :shape)
    xs, ys = map(columns, line_arguments(data, given, sub))
    lines = [(x === nothing ? (1:length(y)) : x, y isa Function ? map(y, x) : y) for (x, y) in matched(xs, ys)]
    group = on_host(get(given, :group, nothing))
    group === nothing && return [(x, y, nothing, nothing) for (x, y) in lines]
    [(x[group.==name], y[group.==name], nothing, string(name)) for (x, y) in lines for name in sort!(unique(group))]
end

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

function make_series(sub::Subplot, xs, ys, z, attributes::Attributes)
    kind = attributes[:seriestype] = get(SERIES_ALIASES, attributes[:seriestype], attributes[:seriestype])
    attributes[:permute] === :none || is_sideways(attributes) || warn_once("`permute` is supported only for bars")
    kind in SERIES_TYPES ||
        throw(ArgumentError("Kiln's Plots cannot draw the series type `$kind`; it has $(join(SERIES_TYPES, ", "))"))
    foreach(name -> attributes[name] = on_host(attributes[name]), collect(keys(attributes)))
    across, along = is_sideways(attributes) ? (2, 1) : (1, 2)
    x, y = coordinates(xs, sub.categories[across]), coordinates(ys, sub.categories[along])
    label_dates!(sub, :xformatter, xs), label_dates!(sub, :yformatter, ys)
    is_field(kind) && return field_series(x, y, z, attributes)
    kind === :histogram && return histogram_series(y, attributes)
    length(x) == length(y) || throw(DimensionMismatch("a series has $(length(x)) x values but $(length(y)) y values"))
    z === nothing || length(z) == length(x) ||
        throw(DimensionMismatch("a series has $(length(x)) x values but $(length(z)) z values"))
    z === nothing || (attributes[:heights] = coordinates(z))
    kind === :line && (order = sortperm(x); return Series(x[order], y[order], nothing, attributes))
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

function bin_edges(values::Vector{Float64}, bins)
    bins isa AbstractVector && return collect(Float64, bins)
    low, high = isempty(values) ? (0.0, 1.0) : extrema(values)
    low == high && return [low, low + 1]
    count = bins isa Integer ? bins : bins === :sturges ? log2(length(values)) + 1 :
            bins === :sqrt ? sqrt(length(values)) : 2cbrt(length(values))
    width = round_step((high - low) / count)
    collect(width .* (floor(low / width):floor(high / width)+1))
end

function histogram_series(values::Vector{Float64}, attributes::Attributes)
    edges = bin_edges(filter(isfinite, values), attributes[:bins])
    heights, widths, weights = zeros(length(edges) - 1), diff(edges), attributes[:weights]
    for (i, value) in enumerate(values)
        bin = searchsortedlast(edges, value)
        1 <= bin <= length(heights) && (heights[bin] += weights === nothing ? 1 : weights[i])
    end
    mode = attributes[:normalize]
    mode in (true, :pdf, :probability) && (heights ./= sum(heights))
    mode in (true, :pdf, :density) && (heights ./= widths)
    merge!(attributes, Attributes(:seriestype => :bar, :bar_width => widths))
    Series(edges[1:end-1] .+ widths ./ 2, heights, nothing, attributes)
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

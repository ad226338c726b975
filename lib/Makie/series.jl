# From one plot to the series that Plots draws for it.

# The attributes that shape a kind's data here, and so do not go on to Plots.
const SHAPING = (arrows=(:lengthscale, :normalize, :align), barplot=(:width, :gap, :dodge, :n_dodge, :stack, :offset, :fillto),
                 hist=(:bins,), surface=(:color,))

function draw_text!(sub::Plots.Subplot, plot::Plot, data::Vector)
    label, space = setting(plot, :text, data[1]), setting(plot, :space, :data)
    space in (:data, :relative) || refuse("`space=$(repr(space))`")
    x, y = data[1] isa AbstractString ? setting(plot, :position, (0, 0)) : length(data) == 2 ? data :
           data[1] isa Tuple ? data[1] : (first.(data[1]), last.(data[1]))
    style = Plots.font(setting(plot, :align, (:left, :bottom))...; pointsize=0.72setting(plot, :fontsize, 14),
                       color=color_of(setting(plot, :color, :black)), rotation=rad2deg(setting(plot, :rotation, 0)))
    for (x, y, text) in tuple.(vcat(x), y, label)
        Plots.annotate!(sub, (space === :data ? (x, y) : ((x, y),))..., Plots.text(text, style))
    end
end

# How far along an arrow its point of the grid lies.
const ALIGNMENTS = (origin=0, tail=0, center=0.5, tip=1, head=1, lineend=1, headstart=1)

function draw_arrows!(sub::Plots.Subplot, plot::Plot, x, y, u, v; given...)
    u isa AbstractMatrix && x isa AbstractVector && ((x, y) = (repeat(x, 1, length(y)), repeat(y', length(x))))
    scale = setting(plot, :lengthscale, 1) ./ (setting(plot, :normalize, false) ? hypot.(u, v) : 1)
    back = ALIGNMENTS[setting(plot, :align, :tail)] .* scale
    Plots.quiver!(sub, x .- back .* u, y .- back .* v; quiver=(scale .* u, scale .* v), given...)
end

# Where each bar starts: on those of its sign at its place that come before it in the stack.
function stack_bases(x::Vector, heights::AbstractVector, order::AbstractVector)
    totals, bases = Dict{Any,Float64}(), zeros(length(x))
    for i in sortperm(order)
        pile = (x[i], heights[i] < 0)
        bases[i] = get(totals, pile, 0.0)
        totals[pile] = bases[i] + heights[i]
    end
    return bases
end

function draw_bars!(sub::Plots.Subplot, plot::Plot, places, heights; given...)
    x = Plots.coordinates(places, sub.categories[setting(plot, :direction) === :x ? 2 : 1])
    dodge, stack = setting(plot, :dodge, 1), setting(plot, :stack)
    gaps, lanes, offset = diff(sort!(unique(x))), setting(plot, :n_dodge, maximum(dodge)), setting(plot, :offset, 0)
    width = setting(plot, :width, isempty(gaps) ? 1 : minimum(gaps)) .* (1 - setting(plot, :gap, 0.2)) ./ lanes
    centres = x .+ width .* (dodge .- (lanes + 1) / 2)
    bases = stack === nothing ? 0 : stack_bases(centres, heights, stack)
    Plots.plot!(sub, centres, heights .+ bases .+ offset; bar_width=width, fillrange=setting(plot, :fillto, bases .+ offset), given...)
end
draw_bars!(sub::Plots.Subplot, plot::Plot, heights; given...) =
    eltype(heights) <: Tuple ? draw_bars!(sub, plot, first.(heights), last.(heights); given...) :
    draw_bars!(sub, plot, eachindex(heights), heights; given...)

# A count of bins divides the values' span evenly, where Plots would choose round edges.
function hist_edges(values::AbstractVector, bins)
    low, high = Plots.finite_extrema(values)
    return !(bins isa Integer) ? bins : low == high ? [low - 0.5, low + 0.5] : range(low, nextfloat(high), bins + 1)
end

function draw!(sub::Plots.Subplot, plot::Plot)
    setting(plot, :visible, true) || return
    kind, data = plot.kind, Any[Plots.on_host(argument[]) for argument in plot.arguments]
    kind === :text && return draw_text!(sub, plot, data)
    has_map = kind in FIELDS || setting(plot, :color) isa AbstractVector{<:Real}
    given = (; label="", markerstrokewidth=0, seriescolor=has_map ? :viridis : :auto, KINDS[kind]...,
             translated((name, value) -> series_attributes(kind, name, value), plot)...)
    kind === :arrows && return draw_arrows!(sub, plot, data...; given...)
    kind === :barplot && return draw_bars!(sub, plot, data...; given...)
    kind === :hist && return Plots.plot!(sub, data...; bins=hist_edges(data[1], setting(plot, :bins, 15)), given...)
    kind === :band && return Plots.plot!(sub, data[1], data[3]; fillrange=data[2], given...)
    kind === :surface && !isequal(setting(plot, :color, data[end]), data[end]) && refuse("a surface with a `color` other than its heights")
    kind in FIELDS && data[end] isa AbstractMatrix && (data[end] = permutedims(data[end])) # Makie's first index is x
    Plots.plot!(sub, data...; given...)
end

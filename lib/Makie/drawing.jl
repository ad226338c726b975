# From a figure to one of Plots's plots.

const CORNERS = Dict('l' => "left", 'r' => "right", 't' => "top", 'b' => "bottom", 'c' => "")
const NORMALIZATIONS = (:pdf, :density, :probability)

scale_name(f) = f === log ? :ln : f in (identity, log10, log2) ? nameof(f) : throw(ArgumentError("Kiln's Makie has no axis scale `$f`"))
color_of(color) = color isa Tuple ? Plots.faded(Plots.to_color(color[1]), color[2]) : color

# What one attribute of a plot is in Plots.
function series_attributes(name::Symbol, value)
    name === :color && return value isa AbstractVector{<:Real} ? (marker_z=value,) : (seriescolor=color_of(value),)
    name === :colormap && return (seriescolor=value,)
    name === :colorrange && return (clims=value,)
    name === :marker && return (markershape=value,)
    name === :markersize && return (markersize=value ./ 3,)
    name === :linewidth && return (linewidth=value / 1.2,)
    name === :strokewidth && return (markerstrokewidth=value,)
    name === :normalization && return (normalize=value in NORMALIZATIONS && value,)
    return (; name => value)
end

function axis_attributes(name::Symbol, value)
    name in (:xscale, :yscale) && return (; name => scale_name(value))
    name in (:xreversed, :yreversed) && return (; Symbol(String(name)[1], :flip) => value)
    name in (:xgridvisible, :ygridvisible) && return (; Symbol(String(name)[1], :grid) => value)
    name === :aspect && return value isa DataAspect ? (aspect_ratio=1,) : (aspect=value,)
    name === :limits && return length(value) == 4 ? (xlims=value[1:2], ylims=value[3:4]) : (xlims=value[1], ylims=value[2])
    name === :colorbar && return (colorbar=true, colorbar_title=value)
    name === :legend && return (legend=legend_place(value[1]), legend_title=value[2])
    return (; name => value)
end

legend_place(position) = position === :outside ? :outerright : Symbol(join(CORNERS[c] for c in reverse(String(position))))

translated(translate::Function, x::Styled) =
    merge((;), (translate(name, value[]) for (name, value) in x.attributes if value[] !== nothing)...)

function draw_text!(sub::Plots.Subplot, plot::Plot, data::Vector)
    label = setting(plot, :text, data[1])
    x, y = data[1] isa AbstractString ? setting(plot, :position, (0, 0)) : length(data) == 2 ? data :
           data[1] isa Tuple ? data[1] : (first.(data[1]), last.(data[1]))
    style = Plots.font(setting(plot, :align, (:left, :bottom))...; pointsize=0.72setting(plot, :fontsize, 14),
                       color=color_of(setting(plot, :color, :black)))
    foreach(((x, y, text),) -> Plots.annotate!(sub, x, y, Plots.text(text, style)), tuple.(vcat(x), y, label))
end

function draw_arrows!(sub::Plots.Subplot, x, y, u, v; lengthscale=1, given...)
    u isa AbstractMatrix && x isa AbstractVector && ((x, y) = (repeat(x, 1, length(y)), repeat(y', length(x))))
    Plots.quiver!(sub, x, y; quiver=(lengthscale .* u, lengthscale .* v), given...)
end

function draw!(sub::Plots.Subplot, plot::Plot)
    data = Any[Plots.on_host(argument[]) for argument in plot.arguments]
    plot.kind === :text && return draw_text!(sub, plot, data)
    has_map = plot.kind in FIELDS || setting(plot, :color) isa AbstractVector{<:Real}
    given = (; label="", markerstrokewidth=0, seriescolor=has_map ? :viridis : :auto, KINDS[plot.kind]...,
             translated(series_attributes, plot)...)
    plot.kind === :arrows && return draw_arrows!(sub, data...; given...)
    plot.kind === :band && return Plots.plot!(sub, data[1], data[3]; fillrange=data[2], given...)
    plot.kind in FIELDS && data[end] isa AbstractMatrix && (data[end] = permutedims(data[end])) # Makie's first index is x
    Plots.plot!(sub, data...; given...)
end

# The share of its grid that an axis takes at one level of nesting. Only the rows and columns that hold axes count.
function grid_cell(axis::Axis, level::Int, all::Vector)
    path = axis.position.path
    peers = [other.position.path[level] for other in all if length(other.position.path) >= level &&
             other.position.path[1:level-1] == path[1:level-1]]
    (y, height), (x, width) = map(1:2) do dim
        used = sort!(unique(Int[k for peer in peers if !(peer[dim] isa Colon) for k in peer[dim]]))
        path[level][dim] isa Colon && return 0.0, 1.0
        (searchsortedfirst(used, first(path[level][dim])) - 1, length(path[level][dim])) ./ length(used)
    end
    return Plots.Rect(x, y, width, height)
end

cell(axis::Axis, all::Vector) = foldl((outer, level) -> Plots.within(grid_cell(axis, level, all), outer), eachindex(axis.position.path);
                                      init=Plots.Rect(0, 0, 1, 1))

function drawn(figure::Figure)
    layout = isempty(figure.axes) ? 1 : Plots.Layout([cell(axis, figure.axes) for axis in figure.axes])
    points = 0.72setting(figure, :fontsize, 14)
    whole = Plots.plot(; layout, size=setting(figure, :size, setting(figure, :resolution, (600, 450))), framestyle=:box,
                       plot_title=setting(figure, :title, ""), legend=false, colorbar=false, titlefontsize=points,
                       guidefontsize=points, tickfontsize=points, legendfontsize=points, margin=2Plots.mm)
    for (i, axis) in enumerate(figure.axes)
        foreach(plot -> draw!(whole[i], plot), axis.plots)
        Plots.plot!(whole[i]; translated(axis_attributes, axis)...)
    end
    return whole
end
drawn(all::FigureAxisPlot) = drawn(all.figure)

const Drawable = Union{Figure,FigureAxisPlot}

Base.display(figure::Drawable) = display(drawn(figure))

"Write a figure as PNG, SVG or PDF."
save(path::AbstractString, figure::Drawable; px_per_unit::Real=2, pt_per_unit=nothing) =
    (Plots.savefig(Plots.plot!(drawn(figure); dpi=100px_per_unit), path); nothing)

"Call `update(item)` for each item, and keep the figure after each as a frame of a GIF or MP4 file."
function record(update, figure::Drawable, path::AbstractString, items; framerate::Real=24, compression=nothing)
    endswith(path, r"\.(gif|mp4)") || throw(ArgumentError("Kiln's Makie records .gif and .mp4 files, not $path"))
    film = Plots.Animation()
    foreach(item -> (update(item); Plots.frame(film, drawn(figure))), items)
    Plots.gif(film, path; fps=framerate, show_msg=false)
    return path
end

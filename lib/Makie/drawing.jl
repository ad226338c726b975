# From a figure to one of Plots's plots.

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
                       plot_title=join(map(to_value, figure.labels), "    "), legend=false, colorbar=false,
                       titlefontsize=points, guidefontsize=points, tickfontsize=points, legendfontsize=points, margin=2Plots.mm)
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

"Line, scatter, bar and field plots, saved as PNG, SVG, PDF or GIF."
module Plots

export plot, plot!, scatter, scatter!, bar, bar!, histogram, histogram!, heatmap, heatmap!,
    contour, contour!, contourf, contourf!
export hline, hline!, vline, vline!, hspan!, vspan!, annotate!, title!, xlabel!, ylabel!, xlims!,
    ylims!, xticks!, yticks!
export xaxis!, yaxis!, xflip!, yflip!, xlims, ylims, surface, wireframe, plot3d, quiver, quiver!, pie
export current, closeall, default, gr, theme, scalefontsizes, font, text, grid, @layout
export cgrad, palette, RGB, RGBA, Shape, savefig, png, gui
export Animation, frame, gif, mp4, @animate, @gif

include("colors.jl")
include("gradients.jl")
include("measures.jl")
include("attributes.jl")
include("layouts.jl")
include("model.jl")
include("series.jl")
include("commands.jl")
include("axes.jl")
include("canvas.jl")
include("cairo.jl")
include("svg.jl")
include("draw_series.jl")
include("draw_fields.jl")
include("draw_legend.jl")
include("draw_plot.jl")
include("output.jl")
include("gif.jl")
include("animation.jl")

end

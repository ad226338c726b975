"Line, scatter, bar, field and surface plots, saved as PNG, SVG, PDF or GIF."
module Plots

import Dates
using StatsBase: iqr, round_edges, std

export plot, plot!, scatter, scatter!, bar, bar!, histogram, histogram!, heatmap, heatmap!,
    contour, contour!, contourf, contourf!, sticks, sticks!
export surface, surface!, wireframe, wireframe!, plot3d, plot3d!, scatter3d, scatter3d!
export quiver, quiver!, histogram2d, histogram2d!, stephist, stephist!, areaplot, areaplot!, pie, pie!, spy, spy!
export hline, hline!, vline, vline!, hspan, hspan!, vspan, vspan!, annotate!, title!, xlabel!, ylabel!, xlims!,
    ylims!, xticks!, yticks!
export xaxis!, yaxis!, xflip!, yflip!, xgrid!, ygrid!, zlabel!, zlims!, zticks!, xlims, ylims, zlims, twinx
export backend, gr, pyplot, pythonplot, plotly, plotlyjs, pgfplotsx, unicodeplots
export current, closeall, default, with, theme, scalefontsizes, resetfontsizes, font, text, stroke, arrow, grid, @layout
export cgrad, palette, theme_palette, get_color_palette, distinguishable_colors, plot_color, RGB, RGBA, HSV, Gray, @colorant_str
export Shape, savefig, png, gui
export Animation, frame, gif, mp4, mov, webm, animate, @animate, @gif

include("colors.jl")
include("gradient_samples.jl")
include("gradients.jl")
include("measures.jl")
include("values.jl")
include("attributes.jl")
include("defaults.jl")
include("layouts.jl")
include("model.jl")
include("arguments.jl")
include("series.jl")
include("histograms.jl")
include("commands.jl")
include("recipes.jl")
include("tex.jl")
include("axes.jl")
include("canvas.jl")
include("cairo.jl")
include("svg.jl")
include("draw_series.jl")
include("draw_fields.jl")
include("draw_scene.jl")
include("draw_polar.jl")
include("draw_legend.jl")
include("draw_colorbar.jl")
include("draw_plot.jl")
include("output.jl")
include("gif.jl")
include("animation.jl")

end

"""
Makie's figures, axes and commonest plots. A figure is only a description, which Plots draws whenever it is displayed or
saved, so changes to its data and observables show from then on.
"""
module Makie

import Plots
using Plots: RGB, RGBA, cgrad

export Figure, Axis, Axis3, Colorbar, Legend, Label, DataAspect, axislegend, current_axis, current_figure
export Observable, lift, on, to_value, @lift, Reverse, RGBf, RGBAf, Point2f, cgrad
export xlims!, ylims!, limits!, autolimits!, hidedecorations!, hidespines!, save, record

const RGBf, RGBAf = RGB, RGBA
Point2f(x::Real, y::Real) = (Float32(x), Float32(y))

include("observables.jl")
include("figures.jl")
include("plots.jl")
include("attributes.jl")
include("series.jl")
include("drawing.jl")

end

# The plotting functions, which record their arguments.

struct Plot <: Styled
    kind::Symbol
    axis::Axis
    arguments::Vector{Observable{Any}}
    attributes::Attributes
end

struct FigureAxisPlot
    figure::Figure
    axis::Axis
    plot::Plot
end

Base.iterate(all::FigureAxisPlot, i::Int=1) = i > 3 ? nothing : (getfield(all, i), i + 1)

# A field's values are its third argument even where it was given no coordinates.
Base.getindex(plot::Plot, i::Integer) = plot.arguments[plot.kind in FIELDS ? min(i, end) : i]
Base.setindex!(plot::Plot, value, i::Integer) = (plot[i][] = value)

"A colour map the other way round."
Reverse(colormap) = cgrad(colormap; rev=true)

const FIELDS = (:heatmap, :image, :contour, :contourf, :surface, :wireframe)

# Each kind of plot, as attributes for Plots.
const KINDS = (
    lines=(;), scatter=(seriestype=:scatter,), plot=(seriestype=:scatter,), scatterlines=(markershape=:circle,),
    stairs=(seriestype=:steppre,), stem=(seriestype=:sticks, markershape=:circle), barplot=(seriestype=:bar,),
    hist=(seriestype=:histogram,), hlines=(seriestype=:hline,), vlines=(seriestype=:vline,), band=(linewidth=0,),
    text=(;), arrows=(;), heatmap=(seriestype=:heatmap,), image=(seriestype=:heatmap, seriescolor=:grays),
    contour=(seriestype=:contour, levels=5), contourf=(seriestype=:contour, fillrange=true, levels=9),
    surface=(seriestype=:surface,), wireframe=(seriestype=:wireframe,))

for kind in keys(KINDS)
    add! = Symbol(kind, '!')
    @eval begin
        $add!(axis::Axis, data...; given...) =
            last(push!(axis.plots, Plot($(QuoteNode(kind)), axis, Observable{Any}[map(follow, data)...], attributes_of(given))))
        $add!(data...; given...) = $add!(current_axis(), data...; given...)

        function $kind(position::GridPosition, data...; axis=(;), given...)
            made = Axis(position; axis...)
            return (axis=made, plot=$add!(made, data...; given...))
        end

        function $kind(data...; figure=(;), given...)
            made = Figure(; figure...)
            return FigureAxisPlot(made, $kind(made[1, 1], data...; given...)...)
        end
    end
    Core.eval(Makie, Expr(:export, kind, add!))
end

# The functions that make and change plots.

"""
    plot([x], y; attributes...)
    plot(plots...; layout)

A new plot, which becomes the current one. The columns of a matrix are separate series, and `y` may be a function.
"""
function plot(data...; keywords...)
    given = settled(keywords)
    update!(Plot(given), nothing, data, given)
end

function plot(p::Plot, others::Plot...; keywords...)
    given = settled(keywords)
    update!(Plot(given, Subplot[sub for each in (p, others...) for sub in each.subplots]), nothing, (), given)
end

# A copy of `p`, with more in it.
plot(p::Plot; keywords...) = plot!(copy(p); keywords...)
plot(p::Plot, x::Union{AbstractArray,Function,Tuple,Shape}, data...; keywords...) =
    plot!(copy(p), x, data...; keywords...)

"Adds to a plot or a subplot, or else to the current plot."
plot!(p::Plot, data...; keywords...) = update!(p, nothing, data, settled(keywords))
plot!(sub::Subplot, data...; keywords...) = update!(sub.owner, sub, data, settled(keywords))
plot!(data...; keywords...) =
    CURRENT[] === nothing ? plot(data...; keywords...) : plot!(current(), data...; keywords...)

for kind in (:scatter, :bar, :histogram, :heatmap, :contour, :hline, :vline, :hspan, :vspan)
    @eval $kind(data...; keywords...) = plot(data...; seriestype=$(QuoteNode(kind)), keywords...)
    @eval $(Symbol(kind, '!'))(data...; keywords...) = plot!(data...; seriestype=$(QuoteNode(kind)), keywords...)
end

contourf(data...; keywords...) = contour(data...; fillrange=true, keywords...)
contourf!(data...; keywords...) = contour!(data...; fillrange=true, keywords...)

for name in (:surface, :wireframe, :plot3d, :quiver, :quiver!, :pie)
    @eval $name(data...; keywords...) =
        error("Kiln's Plots does not have `", $(String(name)), "`; it draws lines, points, bars, heatmaps and contours")
end

for (setter, name) in (:title! => :title, :xlabel! => :xguide, :ylabel! => :yguide, :xlims! => :xlims,
                       :ylims! => :ylims, :xticks! => :xticks, :yticks! => :yticks, :xaxis! => :xaxis,
                       :yaxis! => :yaxis, :xflip! => :xflip, :yflip! => :yflip, :annotate! => :annotations)
    @eval function $setter(target::Union{Plot,Subplot}, values...; keywords...)
        plot!(target; $name=isempty(values) ? true : length(values) == 1 ? values[1] : values, keywords...)
    end
    @eval $setter(values...; keywords...) = $setter(current(), values...; keywords...)
end

xlims(sub::Subplot) = limits(Axis(sub, 1))
ylims(sub::Subplot) = limits(Axis(sub, 2))
xlims(p::Plot=current()) = xlims(p[1])
ylims(p::Plot=current()) = ylims(p[1])

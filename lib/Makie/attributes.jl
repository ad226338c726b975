# What Makie's attributes are in Plots. Only those listed reach it, since it has other meanings for many of their names.
# Of the rest, one that would move the data is refused, and a style is warned of.

const CORNERS = Dict('l' => "left", 'r' => "right", 't' => "top", 'b' => "bottom", 'c' => "")

const SAME_IN_PLOTS = (:label, :alpha, :linestyle, :levels, :weights, :title, :xlabel, :ylabel, :zlabel, :xticks, :yticks,
                       :zticks, :xlims, :ylims, :framestyle)
const RENAMED = (colormap=:seriescolor, colorrange=:clims, marker=:markershape, markercolor=:markercolor, fillto=:fillrange,
                 strokewidth=:markerstrokewidth, strokecolor=:markerstrokecolor, xreversed=:xflip, yreversed=:yflip,
                 xgridvisible=:xgrid, ygridvisible=:ygrid)
const PLACEMENTS = (:offset, :scale_to, :transformation, :model, :space, :direction, :xmin, :xmax, :ymin, :ymax)

refuse(what::String) = throw(ArgumentError("Kiln's Makie does not support $what"))

function common_attributes(name::Symbol, value)
    name in SAME_IN_PLOTS && return (; name => value)
    haskey(RENAMED, name) && return (; RENAMED[name] => value)
    name in PLACEMENTS && value !== :data && value != 0 && refuse("`$name=$(repr(value))` here")
    Plots.warn_once("Makie's attribute `$name` is not supported, and is ignored")
    return (;)
end

scale_name(f) = f === log ? :ln : f in (identity, log10, log2) ? nameof(f) : refuse("the scale `$f`")
color_of(color) = color isa Tuple ? Plots.faded(Plots.to_color(color[1]), color[2]) : color

# What carries the numbers that a kind of plot is coloured by.
shading(kind::Symbol) = kind === :barplot ? :fill_z : kind in (:lines, :stairs) ? :line_z :
                        kind in (:scatter, :plot, :scatterlines, :stem) ? :marker_z : refuse("numbers as the `color` of `$kind`")

function series_attributes(kind::Symbol, name::Symbol, value)
    (name === :visible || name in get(SHAPING, kind, ())) && return (;)
    name === :color && return value isa AbstractArray{<:Real} ? (; shading(kind) => vec(value)) : (seriescolor=color_of(value),)
    name === :colorscale && return (colorbar_scale=scale_name(value),)
    name === :markersize && return (markersize=value ./ 3,)
    name === :linewidth && return (linewidth=value / 1.2,)
    name === :normalization && return (normalize=value,)
    name === :direction && kind in (:barplot, :hist) && return (orientation=value === :x ? :h : :v,)
    name === :step && return (seriestype=(pre=:steppre, post=:steppost, center=:stepmid)[value],)
    return common_attributes(name, value)
end

function axis_attributes(name::Symbol, value)
    name in (:xscale, :yscale) && return (; name => scale_name(value))
    name === :aspect && value isa DataAspect && return (aspect_ratio=1,)
    name === :limits && return length(value) == 4 ? (xlims=value[1:2], ylims=value[3:4]) :
                               NamedTuple(zip((:xlims, :ylims, :zlims), length(value) == 6 ? Iterators.partition(value, 2) : value))
    name === :colorbar && return (colorbar=true, colorbar_title=value)
    name === :legend && return (legend=legend_place(value[1]), legend_title=value[2])
    return common_attributes(name, value)
end

legend_place(position) = position === :outside ? :outerright : Symbol(join(CORNERS[c] for c in reverse(String(position))))

translated(translate::Function, x::Styled) =
    merge((;), (translate(name, value[]) for (name, value) in x.attributes if value[] !== nothing)...)

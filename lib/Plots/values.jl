# Which values each styling attribute can be drawn with. Any other is warned of and ignored, so that a style that Kiln
# lacks never ends a run.

const ColorValue = Union{RGBA,ColorGradient,Symbol,AbstractString,Integer,Nothing}

# The attributes whose names have one of the endings, and the type of their values or of the items in a list of them.
const VALUE_TYPES = (
    ("color", "color_palette", "color_inside", "color_grid") => ColorValue,
    ("alpha", "linewidth", "markersize", "strokewidth", "fontsize", "rotation", "dpi", "thickness_scaling") => Real,
    ("fillrange",) => Union{Real,Nothing},
    ("_margin",) => Union{PlotMeasures.Length,Real,Tuple{Real,Symbol}},
    ("flip", "showaxis", "primary", "transpose", "smooth") => Bool,
    ("fontfamily",) => AbstractString,
    ("titlelocation", "linestyle", "gridstyle", "tick_direction", "orientation") => Symbol,
    ("legend_columns",) => Integer)

is_all(value, T::Type) = value isa T || (value isa AbstractArray && all(item -> is_all(item, T), on_host(value)))

function is_drawable(name::Symbol, value)
    value === :auto && name in (:linewidth, :linealpha, :markeralpha, :fillalpha, :colorbar_titlefontsize, :colorbar_tickfontsize) &&
        return true
    all(((endings, T),) -> !any(ending -> endswith(String(name), ending), endings) || is_all(value, T), VALUE_TYPES)
end

# Which values each attribute can be drawn with. A style that Kiln lacks is warned of and left out, so that it never ends
# a run. What would put the data elsewhere is refused.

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

const SCALES = (:identity, :log10, :log2, :ln, :log)

# The words that Kiln knows for each attribute that places data.
const CHOICES = (
    scale=SCALES, colorbar_scale=SCALES, projection=(:none, :auto, :polar, Symbol("3d")), lims=(:auto, :round, :symmetric),
    clims=(:auto,), normalize=(:none, :pdf, :density, :probability), bins=(:auto, :fd, :scott, :sturges, :rice, :sqrt),
    orientation=(:v, :vertical, :h, :horizontal))

refuse(what::String) = throw(ArgumentError("Kiln's Plots does not support $what"))

function check_choice(key::Symbol, name::Symbol, value)
    haskey(CHOICES, name) || return
    value isa AbstractMatrix && return foreach(item -> check_choice(key, name, item), value)
    value isa Function && refuse("a function as `$key`")
    value isa Union{Symbol,AbstractString} && !(Symbol(value) in CHOICES[name]) &&
        refuse("$(repr(value)) in `$key`; it has $(join(repr.(CHOICES[name]), ", "))")
end

const UNSUPPORTED_PLACEMENTS = (:inset_subplots, :inset, :floating, :bar_edges, :connections, :match_dimensions,
                                :discrete_values, :xdiscrete_values, :ydiscrete_values, :zdiscrete_values)

pass_over(key::Symbol, value) = key in UNSUPPORTED_PLACEMENTS && value !== nothing && value !== false ?
    refuse("the attribute `$key`") : warn_once("the attribute `$key` is not supported, and is ignored")

# The attributes that a plot takes: their defaults, their other spellings, and what each belongs to.

const Attributes = Dict{Symbol,Any}

const SERIES_DEFAULTS = Attributes(
    :seriestype => :path, :label => :auto, :seriescolor => :auto, :seriesalpha => 1, :linecolor => :auto,
    :linewidth => :auto, :linestyle => :solid, :linealpha => :auto, :markershape => :none, :markersize => 4,
    :markercolor => :auto, :markeralpha => :auto, :markerstrokecolor => :black, :markerstrokewidth => 1,
    :marker_z => nothing, :fillcolor => :auto, :fillalpha => :auto, :fillrange => nothing, :ribbon => nothing,
    :xerror => nothing, :yerror => nothing, :bar_width => nothing, :bins => :auto, :normalize => false,
    :weights => nothing, :levels => 15, :group => nothing, :primary => true, :subplot => nothing, :heights => nothing,
    :pixels => nothing, :line_z => nothing, :arrow => false, :series_annotations => nothing, :orientation => :vertical,
    :permute => :none, :transpose => false, :smooth => false, :fill_z => nothing, :x => nothing, :y => nothing, :z => nothing)

const SUBPLOT_DEFAULTS = Attributes(
    :title => "", :titlefontsize => 14, :titlelocation => :center, :legend => :best, :legendfontsize => 8,
    :legend_title => nothing, :colorbar => :auto, :colorbar_title => "", :clims => :auto, :aspect_ratio => :auto,
    :framestyle => :axes, :annotations => (), :color_palette => :default, :left_margin => 1mm, :right_margin => 1mm,
    :top_margin => 1mm, :bottom_margin => 1mm, :camera => (30, 30), :twin_of => nothing,
    :titlefontcolor => :auto, :legendfontcolor => :auto, :legend_columns => 1, :legend_background_color => :auto,
    :legend_foreground_color => :auto, :background_color_inside => nothing, :colorbar_scale => :identity,
    :colorbar_ticks => :auto, :colorbar_titlefontsize => :auto, :colorbar_tickfontsize => :auto, :projection => :none)

# With no `x`, `y` or `z` in front, these set all axes.
const AXIS_DEFAULTS = Attributes(
    :guide => "", :lims => :auto, :scale => :identity, :ticks => :auto, :flip => false, :rotation => 0,
    :formatter => :auto, :grid => true, :gridalpha => 0.1, :minorgrid => false, :showaxis => true, :widen => :auto,
    :guidefontsize => 11, :tickfontsize => 8, :guidefontcolor => :auto, :tickfontcolor => :auto, :minorticks => false,
    :tick_direction => :in, :gridstyle => :solid, :gridlinewidth => 0.8, :foreground_color_grid => :auto)

const PLOT_DEFAULTS = Attributes(
    :size => (600, 400), :dpi => 100, :layout => nothing, :plot_title => "", :plot_titlefontsize => 16,
    :fontfamily => "sans-serif", :background_color => :white, :foreground_color => :auto, :thickness_scaling => 1,
    :show => false, :reuse => true, :format => :auto, :link => :none)

const SPELLINGS = (
    :seriestype => "st t linetype lt", :label => "lab labels", :seriescolor => "c color colour colors colormap cmap",
    :seriesalpha => "alpha α opacity", :linecolor => "lc lcolor", :linewidth => "lw w width",
    :linestyle => "ls style s", :linealpha => "la", :markershape => "shape markershapes", :markersize => "ms msize",
    :markercolor => "mc mcolor", :markeralpha => "ma", :markerstrokecolor => "msc", :markerstrokewidth => "msw",
    :marker_z => "mz zcolor", :fillcolor => "fc fcolor", :fillalpha => "fa", :fillrange => "fillto frange",
    :ribbon => "rib", :xerror => "xerr", :yerror => "yerr err", :bar_width => "bar_widths barwidth",
    :bins => "bin nbins nbin", :normalize => "norm normed", :levels => "nlevels", :subplot => "sp", :title => "titles",
    :titlelocation => "titleloc title_location", :legend => "leg key legend_position legendposition",
    :legend_title => "legendtitle", :legendfontsize => "legend_font_pointsize", :colorbar => "cb cbar",
    :colorbar_title => "cbtitle colorbartitle cbar_title", :clims => "clim",
    :aspect_ratio => "ratio aspectratio axis_ratio", :framestyle => "frame box border",
    :annotations => "annotation annotate ann", :color_palette => "palette", :left_margin => "leftmargin",
    :right_margin => "rightmargin", :top_margin => "topmargin", :bottom_margin => "bottommargin",
    :lims => "lim limit limits", :ticks => "tick", :rotation => "rot", :guidefontsize => "labelfontsize",
    :size => "windowsize", :plot_title => "suptitle", :background_color => "bg background bgcolor",
    :foreground_color => "fg foreground", :show => "display gui", :format => "fmt", :marker => "m markers",
    :line => "l", :fill => "f", :margin => "margins", :camera => "cam view_angle", :line_z => "lz", :arrow => "arrows",
    :series_annotations => "series_annotation text txt", :orientation => "dir direction", :smooth => "reg regression",
    :legend_columns => "legend_column legendcolumns", :legendfontcolor => "legend_font_color",
    :legend_background_color => "background_color_legend bg_legend background_legend",
    :legend_foreground_color => "foreground_color_legend fg_legend foreground_legend",
    :background_color_inside => "bg_inside background_inside", :tick_direction => "tickdir tickdirection",
    :gridstyle => "gridlinestyle", :minorticks => "minortick", :colorbar_scale => "cscale", :colorbar_ticks => "cticks",
    :projection => "proj", :fill_z => "fz fillz")

const ALIASES = Dict(Symbol(alias) => name for (name, aliases) in SPELLINGS for alias in split(aliases))
const SHORTHANDS = (:marker, :line, :fill, :margin, :titlefont, :legendfont)
const AXIS_LETTERS = ("x", "y", "z")
const AXIS_SHORTHANDS = (:axis, :guidefont, :tickfont)

# What `default` has set, and what has been warned of.
const USER_DEFAULTS = Attributes()
const WARNINGS = String[]

function warn_once(message::String)
    message in WARNINGS && return
    push!(WARNINGS, message)
    println(stderr, "Plots: warning: ", message)
end

is_axis_name(name::Symbol) = haskey(AXIS_DEFAULTS, name) || name in AXIS_SHORTHANDS

# The axis letter, or "", and the attribute's proper name; `nothing` if there is no such attribute.
function proper_name(key::Symbol)
    name = get(ALIASES, key, key)
    is_known = any(defaults -> haskey(defaults, name), (SERIES_DEFAULTS, SUBPLOT_DEFAULTS, PLOT_DEFAULTS))
    (is_known || name in SHORTHANDS || is_axis_name(name)) && return "", name
    letter, rest = first(String(key), 1), Symbol(chop(String(key); head=1, tail=0))
    name = rest in (:label, :lab) ? :guide : get(ALIASES, rest, rest)
    letter in AXIS_LETTERS && is_axis_name(name) ? (letter, name) : nothing
end

const LINE_STYLES = (:solid, :dash, :dot, :dashdot, :dashdotdot)

# Which attribute one part of a shorthand such as `line=(:dash, 2)` sets. A fraction is an opacity.
is_opacity(x) = x isa AbstractFloat && 0 < x < 1

"A marker's outline, as part of `marker=(...)`: a width and a colour."
struct Stroke
    parts::Tuple
end

stroke(parts...) = Stroke(parts)

stroke_part(x) = (x isa Real ? :markerstrokewidth : :markerstrokecolor) => x

function marker_part(x)
    x isa Union{Bool,Nothing} && return :markershape => (x === true ? :circle : :none)
    x isa Real && return (is_opacity(x) ? :markeralpha : :markersize) => x
    (x isa Symbol && is_marker_shape(x) ? :markershape : :markercolor) => x
end

function line_part(x)
    x isa Real && return (is_opacity(x) ? :linealpha : :linewidth) => x
    (x in LINE_STYLES ? :linestyle : x in SERIES_TYPES ? :seriestype : :linecolor) => x
end

function fill_part(x)
    x isa Bool && return :fillrange => (x ? 0 : nothing)
    (is_opacity(x) ? :fillalpha : x isa Union{Real,AbstractVector} ? :fillrange : :fillcolor) => x
end

axis_part(x::AbstractString) = :guide => x
axis_part(x::Tuple) = :lims => x
axis_part(x::Union{AbstractVector,Nothing}) = :ticks => x
axis_part(x::Font) = :tickfontsize => x.pointsize
axis_part(x::Function) = :formatter => x
axis_part(x::Bool) = :showaxis => x
axis_part(x::Real) = :rotation => x
axis_part(x) = x in (SCALES..., :sqrt, :asinh) ? :scale => x : x in (:flip, :invert, :inverted) ? :flip => true :
               x in (:on, :off, :none) ? :showaxis => x === :on : x in (:plain, :scientific) ? :formatter => x : :tickfontcolor => x

const PART_READERS = (marker=marker_part, line=line_part, fill=fill_part, axis=axis_part)

font_parts(name::Symbol, f::Font) =
    Pair{Symbol,Any}[Symbol(name, :size) => f.pointsize, Symbol(name, :color) => f.color == BLACK ? :auto : f.color]

"Puts a head on a line's end, as in `arrow=arrow()`. There is one style."
arrow(style...) = true

function expand(name::Symbol, value)
    name === :margin && return [Symbol(side, :_margin) => value for side in (:left, :right, :top, :bottom)]
    endswith(String(name), "font") && return font_parts(name, font((value isa Tuple ? value : (value,))...))
    haskey(PART_READERS, name) || return [name => value]
    value isa AbstractMatrix && return [PART_READERS[name](first(value)).first => value]
    parts = Pair{Symbol,Any}[]
    for part in (value isa Tuple ? value : (value,))
        part isa Stroke ? append!(parts, stroke_part.(part.parts)) : push!(parts, PART_READERS[name](part))
    end
    name === :marker ? pushfirst!(parts, :markershape => :circle) : parts
end

"The keywords under their proper names, with shorthands spelled out and an axis letter on every axis attribute."
function settled(keywords)
    attributes = Attributes()
    for (key, given) in keywords
        found = proper_name(key)
        found === nothing && (pass_over(key, given); continue)
        letter, shorthand = found
        for (name, value) in expand(shorthand, given)
            check_choice(key, name, value)
            is_drawable(name, value) ||
                (warn_once("`$key` does not support a value of type $(typeof(value)), and is ignored"); continue)
            prefixes = !is_axis_name(name) ? ("",) : letter == "" ? AXIS_LETTERS : (letter,)
            foreach(prefix -> attributes[Symbol(prefix, name)] = value, prefixes)
        end
    end
    attributes
end

const AXES_DEFAULTS = Attributes(Symbol(letter, name) => value for (name, value) in AXIS_DEFAULTS for letter in AXIS_LETTERS)

# `defaults`, overridden by the user's own.
starting_attributes(defaults::Attributes) =
    Attributes(name => get(USER_DEFAULTS, name, value) for (name, value) in defaults)

# Sets those of `given` that `attributes` has. A row such as `["a" "b"]` has one entry for each series or subplot.
function apply!(attributes::Attributes, given::Attributes, number::Int=1)
    for (name, value) in given
        haskey(attributes, name) || continue
        column = value isa AbstractMatrix ? Array(value)[:, mod1(number, size(value, 2))] : nothing
        attributes[name] = column === nothing ? value : length(column) == 1 ? column[1] : column
    end
    attributes
end

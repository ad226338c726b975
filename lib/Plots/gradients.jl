# Colour maps and palettes.

const GRADIENT_ALIASES = Dict(:greys => :grays, :blues => :Blues, :reds => :Reds, :greens => :Greens, :heat => :YlOrRd,
                              :redsblues => :RdBu, :auto => :inferno, :gray => :grays,
                              :binary => :Greys, :jet1 => :jet)

struct ColorGradient
    colors::Vector{RGBA}
    stops::Vector{Float64}
    is_categorical::Bool
end

# A name may end in the number of colours, as `RdBu_9` does.
function table_key(name)
    base = Symbol(replace(String(name), r"_\d+$" => ""))
    get(GRADIENT_ALIASES, base, base)
end

is_gradient_name(name) = haskey(GRADIENTS, table_key(name))

# A set of distinct colours gives its first ones, and a gradient is sampled.
function table_colors(name)
    colors, count = hex_colors(GRADIENTS[table_key(name)]), match(r"_(\d+)$", String(name))
    count === nothing && return colors
    n = max(2, parse(Int, count[1]))
    table_key(name) in (:Set1, :Set2, :Set3, :Dark2, :Paired, :Accent, :Pastel1) ? first(colors, n) : palette(colors, n)
end

gradient_colors(gradient::ColorGradient) = gradient.colors
gradient_colors(colors::Union{AbstractVector,Tuple}) = RGBA[to_color(c) for c in colors]
gradient_colors(color::Union{RGBA,Integer,Nothing}) = [WHITE, to_color(color)]

function gradient_colors(name::Union{Symbol,AbstractString})
    is_gradient_name(name) && return table_colors(name)
    color = named_color(lowercase(String(name)))
    color === nothing || return gradient_colors(color)
    warn_once("the colour map `$name` is unknown, so `inferno` is used")
    gradient_colors(:inferno)
end

"A colour map, from a name or a list of colours. The second argument is where each colour lies, or how many there are."
function cgrad(source=:inferno, places=nothing; rev::Bool=false, categorical::Bool=false,
               alpha::Union{Real,Nothing}=nothing, scale=nothing)
    scale === nothing || warn_once("`scale` of a colour map is not supported")
    colors = faded.(gradient_colors(source), something(alpha, 1))
    rev && reverse!(colors)
    length(colors) == 1 && push!(colors, colors[1])
    even = ColorGradient(colors, collect(range(0, 1, length(colors))), false)
    places === nothing && return ColorGradient(colors, even.stops, categorical)
    stops = places isa Integer ? collect(range(0, 1, max(places, 2))) : sort!(unique!(Float64[0; places; 1]))
    ColorGradient([even[t] for t in range(0, 1, length(stops))], stops, categorical)
end

to_gradient(source) = source isa ColorGradient ? source : cgrad(source)
to_color(gradient::ColorGradient) = gradient[0.5]
palette(source, count=nothing; rev::Bool=false) = cgrad(source, count; rev).colors
theme_palette(name::Symbol) = palette(name === :auto ? :default : name)
get_color_palette(source, count...) = source isa Symbol ? theme_palette(source) : palette(source)
Base.reverse(g::ColorGradient) = ColorGradient(reverse(g.colors), 1 .- reverse(g.stops), g.is_categorical)
Base.length(g::ColorGradient) = length(g.colors)
Base.lastindex(g::ColorGradient) = length(g)
Base.iterate(g::ColorGradient, state...) = iterate(g.colors, state...)
Base.getindex(g::ColorGradient, places::AbstractArray) = [g[place] for place in places]
Base.get(g::ColorGradient, fraction::Real) = g[float(fraction)]
Base.getindex(g::ColorGradient, i::Integer) = g.colors[i]

function Base.getindex(g::ColorGradient, fraction::AbstractFloat)
    isnan(fraction) && return TRANSPARENT
    t, n = clamp(Float64(fraction), 0.0, 1.0), length(g.colors)
    g.is_categorical && return g.colors[min(n, 1 + floor(Int, t * n))]
    i = min(searchsortedlast(g.stops, t), n - 1)
    mix(g.colors[i], g.colors[i+1], (t - g.stops[i]) / (g.stops[i+1] - g.stops[i]))
end

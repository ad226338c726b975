# Colours, by value and by name.

struct RGBA
    r::Float64
    g::Float64
    b::Float64
    alpha::Float64
end

RGB(r::Real, g::Real, b::Real) = RGBA(r, g, b, 1)
RGBA(r::Real, g::Real, b::Real) = RGB(r, g, b)
Gray(level::Real) = RGB(level, level, level)
RGBA(c::RGBA, alpha::Real) = RGBA(c.r, c.g, c.b, alpha)

function HSV(hue::Real, saturation::Real, value::Real)
    level(turn) = (k = mod(turn + hue / 60, 6); value * (1 - saturation * clamp(min(k, 4 - k), 0, 1)))
    RGB(level(5), level(3), level(1))
end

# Hues a golden angle apart stay far from each other for any count.
distinguishable_colors(count::Integer, seeds...; _...) = [HSV(210 + 137.508i, 0.85, (0.9, 0.7, 0.5)[i%3+1]) for i in 0:count-1]

Base.broadcastable(c::RGBA) = Ref(c)

const BLACK, WHITE, TRANSPARENT = RGBA(0, 0, 0, 1), RGBA(1, 1, 1, 1), RGBA(0, 0, 0, 0)

faded(c::RGBA, alpha::Real) = RGBA(c.r, c.g, c.b, c.alpha * alpha)
mix(a::RGBA, b::RGBA, t::Float64) =
    RGBA(a.r + t * (b.r - a.r), a.g + t * (b.g - a.g), a.b + t * (b.b - a.b), a.alpha + t * (b.alpha - a.alpha))
channel(x::Float64) = round(UInt32, 255clamp(x, 0, 1))

# As cairo stores a pixel: alpha first, and the others multiplied by it.
pixel(c::RGBA) =
    channel(c.alpha) << 24 | channel(c.r * c.alpha) << 16 | channel(c.g * c.alpha) << 8 | channel(c.b * c.alpha)
hex_code(c::RGBA) = '#' * string(pixel(RGB(c.r, c.g, c.b)) & 0xffffff; base=16, pad=6)

function hex_color(digits::AbstractString)
    code = tryparse(UInt32, length(digits) == 3 ? join(c^2 for c in digits) : digits; base=16)
    code === nothing || !(length(digits) in (3, 6)) ? nothing :
    RGB((code >> 16) / 255, (code >> 8 & 0xff) / 255, (code & 0xff) / 255)
end

# The names of CSS.
const NAMED_COLORS = """
    aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc bisque=ffe4c4
    black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a burlywood=deb887 cadetblue=5f9ea0
    chartreuse=7fff00 chocolate=d2691e coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff
    darkblue=00008b darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkgrey=a9a9a9
    darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00 darkorchid=9932cc darkred=8b0000
    darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b darkslategray=2f4f4f darkslategrey=2f4f4f
    darkturquoise=00ced1 darkviolet=9400d3 deeppink=ff1493 deepskyblue=00bfff dimgray=696969 dimgrey=696969
    dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc
    ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f grey=808080
    honeydew=f0fff0 hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa
    lavenderblush=fff0f5 lawngreen=7cfc00 lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff
    lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90 lightgrey=d3d3d3 lightpink=ffb6c1
    lightsalmon=ffa07a lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightslategrey=778899
    lightsteelblue=b0c4de lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000
    mediumaquamarine=66cdaa mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db mediumseagreen=3cb371
    mediumslateblue=7b68ee mediumspringgreen=00fa9a mediumturquoise=48d1cc mediumvioletred=c71585
    midnightblue=191970 mintcream=f5fffa mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead navy=000080
    oldlace=fdf5e6 olive=808000 olivedrab=6b8e23 orange=ffa500 orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa
    palegreen=98fb98 paleturquoise=afeeee palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f
    pink=ffc0cb plum=dda0dd powderblue=b0e0e6 purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f
    royalblue=4169e1 saddlebrown=8b4513 salmon=fa8072 sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee
    sienna=a0522d silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd slategray=708090 slategrey=708090 snow=fffafa
    springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080 thistle=d8bfd8 tomato=ff6347 turquoise=40e0d0
    violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5 yellow=ffff00 yellowgreen=9acd32
    """

function named_color(name::String)
    name in ("transparent", "none") && return TRANSPARENT
    startswith(name, '#') && return hex_color(name[2:end])
    parts = match(r"^rgba?\(\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*(?:,\s*(\d*\.?\d+)\s*)?\)$", name)
    parts === nothing || return RGBA((parse(Int, parts[i]) / 255 for i in 1:3)..., parse(Float64, something(parts[4], "1")))
    gray = match(r"^gr[ae]y(\d+)$", name)
    gray === nothing || return mix(BLACK, WHITE, parse(Int, gray[1]) / 100)
    for entry in eachsplit(NAMED_COLORS)
        startswith(entry, name * '=') && return hex_color(last(entry, 6))
    end
    numbered_shade(name)
end

# X11's `red1` to `red4` are the colour at full brightness, and then darker.
function numbered_shade(name::String)
    c = occursin(r"^[a-z]+[1-4]$", name) ? named_color(name[1:end-1]) : nothing
    c === nothing && return nothing
    scale = (1, 0.932, 0.804, 0.548)[name[end]-'0'] / max(c.r, c.g, c.b, eps())
    RGB(scale * c.r, scale * c.g, scale * c.b)
end

const DEFAULT_PALETTE = "009afa e36f47 3ea44e c371d2 ac8e18 00aaae ed5e93 c68225 " *
                        "00a98d 8e971e 00a9cc 9b7fe9 618df6 f06073 dd65b6 6c9f33"

hex_colors(text::String) = RGBA[hex_color(digits) for digits in eachsplit(text)]

to_color(c::RGBA) = c
to_color(i::Integer) = (colors = hex_colors(DEFAULT_PALETTE); colors[mod1(i, length(colors))])
to_color(::Union{Nothing,Bool}) = TRANSPARENT

function to_color(name::Union{Symbol,AbstractString})
    found = named_color(lowercase(String(name)))
    found === nothing || return found
    is_gradient_name(name) && return cgrad(name)[0.5]
    warn_once("the colour `$name` is unknown, so grey is used")
    RGB(0.5, 0.5, 0.5)
end

plot_color(color, alpha::Real=1) = faded(to_color(color), alpha)

macro colorant_str(name::String)
    @something named_color(lowercase(name)) throw(ArgumentError("the colour `$name` is unknown"))
end

# What plots are drawn on. Coordinates are pixels from the top left, and a canvas has these methods:
#
#   trace(canvas, points, fill, pen; closed)        a point that is not finite breaks the path
#   draw_circle(canvas, centre, radius, fill, pen)
#   draw_line_of_text(canvas, origin, text, font)   `origin` is on the baseline, where `font.halign` says
#   draw_image(canvas, rect, pixels)                `pixels` is indexed [x, y]
#   clipped(f, canvas, rect)
#   text_width(canvas, text, font)

abstract type Canvas end

const Point = Tuple{Float64,Float64}
const BREAK = (NaN, NaN)

is_finite((x, y)::Point) = isfinite(x) && isfinite(y)

struct Pen
    color::RGBA
    width::Float64
    style::Symbol
end

Pen(color::RGBA, width::Real=1) = Pen(color, width, :solid)

const NO_PEN = Pen(TRANSPARENT, 0, :solid)

is_visible(color::RGBA) = color.alpha > 0
is_visible(pen::Pen) = pen.width > 0 && is_visible(pen.color)

function dashes(pen::Pen)
    pattern = pen.style === :dash ? [6, 4] : pen.style === :dot ? [1.5, 3] : pen.style === :dashdot ? [6, 3, 1.5, 3] :
              pen.style === :dashdotdot ? [6, 3, 1.5, 3, 1.5, 3] : Float64[]
    pattern .* max(1.0, 0.75pen.width)
end

corners(r::Rect) = Point[(r.x, r.y), (right(r), r.y), (right(r), bottom(r)), (r.x, bottom(r))]

# Cairo's coordinates are fixed-point numbers, which wrap around beyond this.
const FAR = 1e5

is_near((x, y)::Point) = abs(x) <= FAR && abs(y) <= FAR

# The same path within FAR of the origin. A segment gets a corner wherever it crosses that bound, since moving only its
# ends would turn it.
function brought_near(points::Vector{Point})
    path = Point[points[1]]
    for (a, b) in zip(points, points[2:end])
        crossings = sort!(filter!(t -> 0 < t < 1, [(bound - a[d]) / (b[d] - a[d]) for d in 1:2 for bound in (-FAR, FAR)]))
        push!(path, (a .+ t .* (b .- a) for t in crossings)..., b)
    end
    Point[is_finite(point) ? clamp.(point, -FAR, FAR) : BREAK for point in path]
end

function draw_path(canvas::Canvas, points::Vector{Point}, fill::RGBA, pen::Pen; closed::Bool)
    is_far = any(point -> is_finite(point) && !is_near(point), points)
    trace(canvas, is_far ? brought_near(closed ? [points; points[1]] : points) : points, fill, pen; closed)
end

draw_line(canvas::Canvas, points::Vector{Point}, pen::Pen) = draw_path(canvas, points, TRANSPARENT, pen; closed=false)
draw_line(canvas::Canvas, from::Point, to::Point, pen::Pen) = draw_line(canvas, [from, to], pen)
draw_rect(canvas::Canvas, r::Rect, fill::RGBA, pen::Pen=NO_PEN) = draw_path(canvas, corners(r), fill, pen; closed=true)

font_pixels(font::Font) = pixels(font.pointsize * pt)
line_height(font::Font) = 1.2font_pixels(font)
halign_fraction(font::Font) = font.halign === :left ? 0.0 : font.halign === :right ? 1.0 : 0.5

# The width and height that a text takes, turned as its font says.
function text_size(canvas::Canvas, text::String, font::Font)
    isempty(text) && return 0.0, 0.0
    lines = split(without_tex(text), '\n')
    width, height = maximum(line -> text_width(canvas, String(line), font), lines), length(lines) * line_height(font)
    s, c = abs.(sincosd(font.rotation))
    width * c + height * s, width * s + height * c
end

# Where the baseline lies in a line of text, from its top.
const BASELINE = 0.79

function draw_text(canvas::Canvas, (x, y)::Point, text::String, font::Font)
    lines = split(without_tex(text), '\n')
    above = length(lines) * (font.valign === :top ? 0.0 : font.valign === :bottom ? 1.0 : 0.5)
    s, c = sincosd(font.rotation)
    for (i, line) in enumerate(lines)
        down = (i - 1 + BASELINE - above) * line_height(font)
        isempty(line) || draw_line_of_text(canvas, (x + s * down, y + c * down), printable_text(line), font)
    end
end

# Neither cairo nor XML takes malformed text or control characters.
printable_text(line::AbstractString) = map(c -> !isvalid(c) ? '\ufffd' : iscntrl(c) ? ' ' : c, line)

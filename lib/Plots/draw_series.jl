# Lines, markers and bars.

# A subplot's data area, and how values map onto it and onto colours.
struct Frame
    area::Rect
    x::Axis
    y::Axis
    shades::Axis
end

screen_x(frame::Frame, x::Real) = frame.area.x + frame.area.width * fraction(frame.x, x)
screen_y(frame::Frame, y::Real) = bottom(frame.area) - frame.area.height * fraction(frame.y, y)
screen(frame::Frame, x::Real, y::Real) = (screen_x(frame, x), screen_y(frame, y))
color_fraction(frame::Frame, z::Real) = fraction(frame.shades, z)

# A logarithmic axis has no zero, so what stands on it starts at the axis's end.
on_axis(axis::Axis, value::Real) = axis.base != 0 && value <= 0 ? limits(axis)[1] : value
base_y(frame::Frame, y::Real) = screen_y(frame, on_axis(frame.y, y))

# Where a point of this series is.
screen(frame::Frame, s::Series, x::Real, y::Real) = is_sideways(s) ? screen(frame, y, x) : screen(frame, x, y)

# The colour of a part (:line, :marker or :fill) at point `i`. `own` is the series' place in the palette.
function part_color(s::Series, part::Symbol, own::RGBA, i::Int=1)
    color, alpha = s[Symbol(part, :color)], s[Symbol(part, :alpha)]
    color in (:auto, :match) && (color = s[:seriescolor])
    alpha in (:auto, nothing) && (alpha = part === :fill && s[:ribbon] !== nothing ? 0.3 : s[:seriesalpha])
    faded(color in (:auto, :match) ? own : to_color(at(color, i)), at(alpha, i))
end

fill_color(frame::Frame, s::Series, own::RGBA, i::Int) =
    s[:fill_z] === nothing ? part_color(s, :fill, own, i) : series_gradient(s)[color_fraction(frame, at(s[:fill_z], i))]

function line_pen(s::Series, own::RGBA)
    is_outline = s[:seriestype] in (:bar, :shape, :wireframe)
    color = is_outline && s[:linecolor] === :auto ? faded(BLACK, at(s[:seriesalpha], 1)) : part_color(s, :line, own)
    Pen(color, s[:linewidth] === :auto ? (is_outline ? 0.8 : 1.3) : 1.2at(s[:linewidth], 1), at(s[:linestyle], 1))
end

# Regular polygons and stars: corners, the first one's angle from the top, and the inner corners' radius.
const POLYGONS = Dict(:rect => (4, 45, 1.0), :square => (4, 45, 1.0), :diamond => (4, 0, 1.0),
                      :utriangle => (3, 0, 1.0), :dtriangle => (3, 180, 1.0), :rtriangle => (3, 90, 1.0),
                      :ltriangle => (3, 270, 1.0), :pentagon => (5, 0, 1.0), :hexagon => (6, 0, 1.0),
                      :heptagon => (7, 0, 1.0), :star7 => (14, 0, 0.5), :octagon => (8, 22.5, 1.0), :star => (10, 0, 0.45), :star4 => (8, 0, 0.4),
                      :star5 => (10, 0, 0.45), :star6 => (12, 0, 0.5), :star8 => (16, 0, 0.5), :d => (4, 0, 1.0),
                      :sq => (4, 45, 1.0))
const STROKES = Dict(:cross => (0, 90), :+ => (0, 90), :xcross => (45, 135), :x => (45, 135),
                     :hline => (90,), :vline => (0,))

is_marker_shape(name::Symbol) =
    name in (:circle, :o, :c, :auto, :none) || haskey(POLYGONS, name) || haskey(STROKES, name)

function draw_marker(canvas::Canvas, shape, (x, y)::Point, radius::Float64, fill::RGBA, pen::Pen)
    towards(degrees, distance) = (x + 1.25distance * sind(degrees), y - 1.25distance * cosd(degrees))
    if haskey(POLYGONS, shape)
        count, start, inner = POLYGONS[shape]
        draw_path(canvas, Point[towards(start + 360k / count, radius * (isodd(k) ? inner : 1)) for k in 0:count-1],
                  fill, pen; closed=true)
    elseif haskey(STROKES, shape)
        foreach(angle -> draw_line(canvas, towards(angle, radius), towards(angle, -radius), Pen(fill, 1.3)),
                STROKES[shape])
    else
        shape isa Symbol && is_marker_shape(shape) ||
            warn_once("the marker shape `$shape` is not supported, so a circle is used")
        draw_circle(canvas, (x, y), radius, fill, pen)
    end
end

has_markers(s::Series) = s[:seriestype] === :scatter || s[:markershape] !== :none

function marker_pen(s::Series, fill::RGBA)
    color = s[:markerstrokecolor] in (:auto, :match) ? fill : faded(to_color(at(s[:markerstrokecolor], 1)), fill.alpha)
    Pen(color, 0.7at(s[:markerstrokewidth], 1))
end

function draw_markers(canvas::Canvas, frame::Frame, s::Series, points::Vector{Point}, own::RGBA)
    shape, size, z = s[:markershape], s[:markersize], s[:marker_z]
    varies = any(name -> s[name] isa AbstractVector, (:markercolor, :seriescolor, :markeralpha, :seriesalpha))
    gradient, shared = z === nothing ? nothing : series_gradient(s), z === nothing ? part_color(s, :marker, own) : own
    pen = marker_pen(s, shared)
    for (i, point) in enumerate(points)
        is_near(point) || continue
        fill = z !== nothing ? gradient[color_fraction(frame, at(z, i))] :
               varies ? part_color(s, :marker, own, i) : shared
        draw_marker(canvas, at(shape, i), point, Float64(at(size, i)), fill, pen)
    end
end

function stepped(points::Vector{Point}, kind::Symbol)
    kind in (:steppre, :steppost, :stepmid) && !isempty(points) || return points
    riser(a, b) = kind === :steppost ? b[1] : kind === :steppre ? a[1] : (a[1] + b[1]) / 2
    Point[points[1]; [point for (a, b) in zip(points, points[2:end]) for point in ((riser(a, b), a[2]), (riser(a, b), b[2]), b)]]
end

# With `line_z`, each segment has its own colour. It reaches under the next, so that no seam shows.
function draw_curve(canvas::Canvas, frame::Frame, s::Series, points::Vector{Point}, pen::Pen)
    s[:line_z] === nothing && return draw_line(canvas, stepped(points, s[:seriestype]), pen)
    gradient = series_gradient(s)
    for i in 1:length(points)-1
        draw_line(canvas, points[i:min(i + 2, end)], Pen(gradient[color_fraction(frame, at(s[:line_z], i))], pen.width))
    end
end

const ARROWHEAD = 9.0

function draw_arrowheads(canvas::Canvas, points::Vector{Point}, pen::Pen)
    for i in 2:length(points)
        is_end = i == length(points) || !is_finite(points[i+1])
        back = sign(complex((points[i-1] .- points[i])...))
        is_end && isfinite(back) || continue
        barb(turn) = points[i] .+ ARROWHEAD .* reim(back * cis(turn))
        draw_line(canvas, [barb(0.4), points[i], barb(-0.4)], Pen(pen.color, pen.width))
    end
end

# The least-squares line.
function draw_trend(canvas::Canvas, frame::Frame, s::Series, pen::Pen)
    known = findall(isfinite, s.x .+ s.y)
    length(known) >= 2 || return
    x, y = s.x[known], s.y[known]
    centre = (sum(x), sum(y)) ./ length(known)
    slope = sum((x .- centre[1]) .* y) / sum(abs2, x .- centre[1])
    draw_line(canvas, Point[screen(frame, t, centre[2] + slope * (t - centre[1])) for t in range(extrema(x)..., 50)], pen)
end

function draw_point_labels(canvas::Canvas, labels, points::Vector{Point})
    for (point, label) in zip(points, labels isa AbstractVector ? labels : Iterators.repeated(labels))
        is_near(point) && label !== nothing && draw_text(canvas, point, text(label).str, text(label).font)
    end
end

function draw_band(canvas::Canvas, frame::Frame, s::Series, color::RGBA, bounds::Function)
    edge(side) =
        filter(is_finite,
               stepped(Point[(screen_x(frame, x), base_y(frame, bounds(i)[side])) for (i, x) in enumerate(s.x)],
                       s[:seriestype]))
    draw_path(canvas, [edge(1); reverse(edge(2))], color, NO_PEN; closed=true)
end

const CAP = 3.0

function draw_error_bars(canvas::Canvas, frame::Frame, s::Series, pen::Pen)
    for (name, along) in ((:xerror, (1, 0)), (:yerror, (0, 1))), i in (s[name] === nothing ? () : eachindex(s.x))
        below, above = reach(s[name], i)
        ends = [screen(frame, s, ((s.x[i], s.y[i]) .+ along .* distance)...) for distance in (-below, above)]
        draw_line(canvas, ends, pen)
        cap = CAP .* (is_sideways(s) ? along : reverse(along))
        foreach(point -> draw_line(canvas, point .- cap, point .+ cap, pen), ends)
    end
end

function draw_bars(canvas::Canvas, frame::Frame, s::Series, own::RGBA)
    widths, pen = bar_widths(s), line_pen(s, own)
    for (i, (x, y)) in enumerate(zip(s.x, s.y))
        left, right = x - at(widths, i) / 2, x + at(widths, i) / 2
        base = on_axis(is_sideways(s) ? frame.x : frame.y, at(something(s[:fillrange], 0), i))
        outline = Point[screen(frame, s, corner...) for corner in ((left, base), (left, y), (right, y), (right, base))]
        all(is_finite, outline) && draw_path(canvas, outline, fill_color(frame, s, own, i), pen; closed=true)
    end
end

# Lines or stripes across the whole area.
function draw_rules(canvas::Canvas, frame::Frame, s::Series, own::RGBA)
    area = frame.area
    rules = [[[(x, area.y), (x, bottom(area))] for x in screen_x.(Ref(frame), s.x)];
             [[(area.x, y), (right(area), y)] for y in screen_y.(Ref(frame), s.y)]]
    s[:seriestype] in (:hline, :vline) && return foreach(rule -> draw_line(canvas, rule, line_pen(s, own)), rules)
    foreach(i -> draw_path(canvas, [rules[i]; reverse(rules[i+1])], part_color(s, :fill, own), NO_PEN; closed=true),
            1:2:length(rules)-1)
end

function draw_series(canvas::Canvas, frame::Frame, s::Series, own::RGBA)
    kind = s[:seriestype]
    kind === :heatmap && return draw_heatmap(canvas, frame, s)
    kind === :contour && return draw_contours(canvas, frame, s)
    kind in (:hline, :vline, :hspan, :vspan) && return draw_rules(canvas, frame, s, own)
    points, pen = Point[screen(frame, s, x, y) for (x, y) in zip(s.x, s.y)], line_pen(s, own)
    if kind === :bar
        draw_bars(canvas, frame, s, own)
    elseif kind === :shape
        draw_path(canvas, points, fill_color(frame, s, own, 1), pen; closed=true)
    elseif kind in (:sticks, :stem)
        foreach(point -> draw_line(canvas, (point[1], base_y(frame, 0)), point, pen), points)
    elseif kind !== :scatter
        s[:ribbon] === nothing ||
            draw_band(canvas, frame, s, part_color(s, :fill, own), i -> s.y[i] .+ (-1, 1) .* reach(s[:ribbon], i))
        s[:fillrange] === nothing ||
            draw_band(canvas, frame, s, part_color(s, :fill, own), i -> (at(s[:fillrange], i), s.y[i]))
        draw_curve(canvas, frame, s, points, pen)
        is_off(s[:arrow]) || draw_arrowheads(canvas, points, pen)
    end
    s[:smooth] && draw_trend(canvas, frame, s, pen)
    draw_error_bars(canvas, frame, s, Pen(BLACK))
    has_markers(s) && draw_markers(canvas, frame, s, points, own)
    s[:series_annotations] === nothing || draw_point_labels(canvas, s[:series_annotations], points)
end

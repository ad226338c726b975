# Polar subplots, in which x is the angle in radians, anticlockwise from the right, and y is the distance from the centre.

struct Dial
    centre::Point
    radius::Float64
    distances::Axis
end

# The labels of the angles stand around the rim.
function Dial(sub::Subplot, frame::Frame)
    area, margin = frame.area, TEXT_GAP + line_height(tick_font(sub, 1))
    Dial((area.x + area.width / 2, area.y + area.height / 2), max(1, min(area.width, area.height) / 2 - margin), frame.y)
end

from_centre(dial::Dial, angle::Real, distance::Real) = dial.centre .+ distance .* (cos(angle), -sin(angle))
on_dial(dial::Dial, angle::Real, r::Real) = isfinite(angle) ? from_centre(dial, angle, dial.radius * fraction(dial.distances, r)) : BREAK

function draw_dial(canvas::Canvas, sub::Subplot, dial::Dial)
    color, style = ink(sub.owner), plot_font(sub.owner, sub[:xtickfontsize])
    grid_pen(dim) = is_off(axis_attribute(sub, dim, :grid)) ? NO_PEN : Pen(faded(color, 0.15), 0.8)
    has_angles = !isempty(ticks(sub, 1, Axis(0, 2π, 0, false), 8)[1])
    for degrees in (has_angles ? (0:45:315) : ())
        draw_line(canvas, dial.centre, from_centre(dial, deg2rad(degrees), dial.radius), grid_pen(1))
        draw_text(canvas, from_centre(dial, deg2rad(degrees), dial.radius + 1.2line_height(style)), "$(degrees)°", style)
    end
    for (r, label) in zip(ticks(sub, 2, dial.distances, 5)...)
        draw_circle(canvas, dial.centre, dial.radius * fraction(dial.distances, r), TRANSPARENT, grid_pen(2))
        draw_text(canvas, on_dial(dial, π / 8, r), label, style)
    end
    sub[:framestyle] === :none || draw_circle(canvas, dial.centre, dial.radius, TRANSPARENT, Pen(color))
end

# The number of the cell between these edges that holds `value`, or 0.
function cell_number(edges::Vector{Float64}, value::Float64)
    i = searchsortedlast(edges, value; rev=edges[1] > edges[end])
    i < length(edges) ? i : 0
end

function draw_polar_heatmap(canvas::Canvas, frame::Frame, dial::Dial, s::Series)
    z, angles, rings = s.z::Matrix{Float64}, extent(s, 1), [fraction(dial.distances, r) for r in extent(s, 2)]
    start, count = minimum(angles), ceil(Int, 2SAMPLES_PER_PIXEL * dial.radius)
    places = [(2k - 1) / count - 1 for k in 1:count]
    pixels = field_pixels(pixel_table(series_gradient(s)), places, places) do x, y
        i, j = cell_number(rings, hypot(x, y)), cell_number(angles, start + mod(atan(-y, x) - start, 2π))
        hypot(x, y) <= 1 && i > 0 && j > 0 ? color_fraction(frame, z[i, j]) : NaN
    end
    draw_image(canvas, Rect((dial.centre .- dial.radius)..., 2dial.radius, 2dial.radius), pixels)
end

function draw_polar_curve(canvas::Canvas, frame::Frame, dial::Dial, s::Series, own::RGBA)
    kind, points, pen = s[:seriestype], Point[on_dial(dial, place...) for place in zip(s.x, s.y)], line_pen(s, own)
    if s[:fillrange] !== nothing
        inner = Point[on_dial(dial, angle, at(s[:fillrange], i)) for (i, angle) in enumerate(s.x)]
        draw_path(canvas, filter(is_finite, [points; reverse(inner)]), part_color(s, :fill, own), NO_PEN; closed=true)
    end
    kind === :shape && draw_path(canvas, points, fill_color(frame, s, own, 1), pen; closed=true)
    kind in (:sticks, :stem) && foreach(point -> draw_line(canvas, dial.centre, point, pen), points)
    kind in (:path, :line) && draw_curve(canvas, frame, s, points, pen)
    has_markers(s) && draw_markers(canvas, frame, s, points, own)
    s[:series_annotations] === nothing || draw_point_labels(canvas, s[:series_annotations], points)
end

function check_polar(s::Series)
    s[:seriestype] in (:path, :line, :scatter, :shape, :sticks, :stem, :heatmap) && !is_solid(s) && s[:pixels] === nothing ||
        refuse("this `$(s[:seriestype])` series in a polar plot")
    foreach(name -> s[name] === nothing || refuse("`$name` in a polar plot"), (:ribbon, :xerror, :yerror))
end

function draw_polar(canvas::Canvas, sub::Subplot, frame::Frame)
    foreach(check_polar, sub.series)
    dial = Dial(sub, frame)
    foreach(s -> s.z === nothing || draw_polar_heatmap(canvas, frame, dial, s), sub.series)
    draw_dial(canvas, sub, dial)
    clipped(canvas, frame.area) do
        foreach((s, own) -> s.z === nothing && draw_polar_curve(canvas, frame, dial, s, own), sub.series, series_colors(sub))
    end
end

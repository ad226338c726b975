# Heatmaps and contours.

color_values(s::Series) = s[:seriestype] === :wireframe || s[:pixels] !== nothing ? nothing :
                          something(s.z, s[:marker_z], s[:line_z], s[:fill_z], Some(nothing))

function series_gradient(s::Series)
    source = s[s.z !== nothing || s[:fill_z] !== nothing ? :fillcolor : s[:marker_z] !== nothing ? :markercolor : :linecolor]
    gradient = to_gradient(source === :auto ? s[:seriescolor] : source)
    ColorGradient(faded.(gradient.colors, s[:seriesalpha]), gradient.stops, gradient.is_categorical)
end

const SHADES = 512

pixel_table(gradient::ColorGradient) = UInt32[pixel(gradient[t]) for t in range(0, 1, SHADES)]
shade(table::Vector{UInt32}, t::Float64) =
    isnan(t) ? 0x00000000 : table[1+round(Int, (SHADES - 1) * clamp(t, 0.0, 1.0))]
shade(::Vector{UInt32}, pixel::UInt32) = pixel

const SAMPLES_PER_PIXEL = 2

# Covers the visible part of these screen coordinates with samples. Gives where they start, how far they reach, and
# for each the index of the edge before it plus the fraction of the way to the next.
function sample_axis(edges::Vector{Float64}, low::Float64, high::Float64, is_smooth::Bool)
    start, stop = max(low, minimum(edges)), min(high, maximum(edges))
    is_even = !is_smooth && maximum(abs, diff(diff(edges)); init=0.0) < 1e-3 &&
        maximum(edges) - minimum(edges) < stop - start + 1
    count = is_even ? length(edges) - 1 : ceil(Int, SAMPLES_PER_PIXEL * max(stop - start, 0))
    places = map(1:count) do k
        x = start + (k - 0.5) * (stop - start) / count
        i = clamp(searchsortedlast(edges, x; rev=edges[1] > edges[end]), 1, length(edges) - 1)
        i + clamp((x - edges[i]) / (edges[i+1] - edges[i]), 0.0, 0.999999)
    end
    start, stop - start, Vector{Float64}(places)
end

# Draws the image whose colour fraction, or else pixel, is `value(column, row)`, at fractional places between these edges.
function draw_field(value::F, canvas::Canvas, frame::Frame, s::Series, xs::Vector{Float64},
                    ys::Vector{Float64}, is_smooth::Bool) where {F}
    x_edges, y_edges = screen_x.(Ref(frame), xs), screen_y.(Ref(frame), ys)
    all(isfinite, x_edges) && all(isfinite, y_edges) ||
        throw(ArgumentError("a field's cells must lie at finite places, and above zero on a logarithmic axis"))
    x, width, columns = sample_axis(x_edges, frame.area.x, right(frame.area), is_smooth)
    y, height, rows = sample_axis(y_edges, frame.area.y, bottom(frame.area), is_smooth)
    width > 0 && height > 0 && draw_image(canvas, Rect(x, y, width, height),
                                          field_pixels(value, pixel_table(series_gradient(s)), columns, rows))
end

function field_pixels(value::F, table::Vector{UInt32}, columns::Vector{Float64}, rows::Vector{Float64}) where {F}
    pixels = Matrix{UInt32}(undef, length(columns), length(rows))
    for j in eachindex(rows), i in eachindex(columns)
        pixels[i, j] = shade(table, value(columns[i], rows[j]))
    end
    pixels
end

draw_picture(canvas::Canvas, frame::Frame, s::Series, pixels::Matrix{UInt32}) =
    draw_field((column, row) -> pixels[trunc(Int, row), trunc(Int, column)], canvas, frame, s, extent(s, 1), extent(s, 2), false)

function draw_heatmap(canvas::Canvas, frame::Frame, s::Series)
    z = s.z::Matrix{Float64}
    s[:pixels] === nothing || return draw_picture(canvas, frame, s, s[:pixels][])
    draw_field(canvas, frame, s, extent(s, 1), extent(s, 2), false) do column, row
        color_fraction(frame, z[trunc(Int, row), trunc(Int, column)])
    end
end

function interpolate(z::Matrix{Float64}, column::Float64, row::Float64)
    i, j = trunc(Int, row), trunc(Int, column)
    u, v = row - i, column - j
    (1 - u) * ((1 - v) * z[i, j] + v * z[i, j+1]) + u * ((1 - v) * z[i+1, j] + v * z[i+1, j+1])
end

# The pieces of one contour line: in each cell, it joins the points where it crosses the cell's sides.
function contour_points(frame::Frame, x::Vector{Float64}, y::Vector{Float64}, z::Matrix{Float64}, level::Float64)
    points = Point[]
    for j in 1:size(z, 2)-1, i in 1:size(z, 1)-1
        isfinite(z[i, j] + z[i+1, j] + z[i, j+1] + z[i+1, j+1]) || continue
        for (i1, j1, i2, j2) in ((i, j, i, j + 1), (i, j + 1, i + 1, j + 1), (i + 1, j + 1, i + 1, j), (i + 1, j, i, j))
            (z[i1, j1] < level) == (z[i2, j2] < level) && continue
            t = (level - z[i1, j1]) / (z[i2, j2] - z[i1, j1])
            push!(points, screen(frame, x[j1] + t * (x[j2] - x[j1]), y[i1] + t * (y[i2] - y[i1])))
            length(points) % 3 == 2 && push!(points, BREAK)
        end
    end
    points
end

function draw_contours(canvas::Canvas, frame::Frame, s::Series)
    z, is_filled = s.z::Matrix{Float64}, s[:fillrange] !== nothing
    minimum(size(z)) >= 2 || throw(ArgumentError("contours need at least 2×2 values"))
    levels = s[:levels] isa Integer ? [unscaled(frame.shades, t) for t in range(frame.shades.low, frame.shades.high, s[:levels] + 2)[2:end-1]] :
             sort!(coordinates(s[:levels]))
    bounds = [limits(frame.shades)[1]; levels; limits(frame.shades)[2]]::Vector{Float64}
    is_filled && draw_field(canvas, frame, s, s.x, s.y, true) do column, row
        value = interpolate(z, column, row)
        band = clamp(searchsortedlast(bounds, value), 1, length(bounds) - 1)
        isnan(value) ? NaN : color_fraction(frame, (bounds[band] + bounds[band+1]) / 2)
    end
    gradient, pen = series_gradient(s), line_pen(s, BLACK)
    is_plain = s[:linecolor] !== :auto || (s[:seriescolor] isa Symbol && !is_gradient_name(s[:seriescolor]))
    for level in levels
        color = is_plain ? pen.color : is_filled ? faded(BLACK, 0.4) : gradient[color_fraction(frame, level)]
        draw_line(canvas, contour_points(frame, s.x, s.y, z, level), Pen(color, is_filled ? pen.width / 2 : pen.width))
    end
end

# A subplot's legend.

is_off(setting) = setting in (false, :none, nothing, :off, :false)

function series_colors(sub::Subplot)
    colors, count = gradient_colors(sub[:color_palette]), 0
    [colors[mod1(max(count += s[:primary], 1), length(colors))] for s in sub.series]
end

function legend_entries(sub::Subplot)
    is_listed(s) = s[:primary] && s.z === nothing && !is_off(s[:label]) && s[:label] != ""
    [(s, color) for (s, color) in zip(sub.series, series_colors(sub)) if is_listed(s) && !is_off(sub[:legend])]
end

const SAMPLE_WIDTH, LEGEND_PAD = 26.0, 6.0

legend_title(sub::Subplot) = string(something(sub[:legend_title], ""))
legend_font(sub::Subplot) = tinted(plot_font(sub.owner, sub[:legendfontsize], :left), sub[:legendfontcolor])

# -1 asks for a single row.
legend_columns(sub::Subplot, entries::Vector) = sub[:legend_columns] < 1 ? length(entries) : min(sub[:legend_columns], length(entries))

entry_width(canvas::Canvas, entries::Vector, style::Font) =
    SAMPLE_WIDTH + 2LEGEND_PAD + maximum(entry -> text_size(canvas, string(entry[1][:label]), style)[1], entries)

function legend_size(canvas::Canvas, sub::Subplot)
    entries, style = legend_entries(sub), legend_font(sub)
    isempty(entries) && return 0.0, 0.0
    width = legend_columns(sub, entries) * entry_width(canvas, entries, style)
    rows = cld(length(entries), legend_columns(sub, entries)) + !isempty(legend_title(sub))
    max(width, text_size(canvas, legend_title(sub), style)[1] + LEGEND_PAD) + LEGEND_PAD, rows * 1.15line_height(style) + LEGEND_PAD
end

# The side on which the legend stands outside the data area, or `nothing`.
function outer_side(sub::Subplot)
    name = string(sub[:legend])
    startswith(name, "outer") && !isempty(legend_entries(sub)) || return nothing
    endswith(name, "right") ? :right : endswith(name, "left") ? :left : endswith(name, "top") ? :top : :bottom
end

function legend_box(area::Rect, name::String, width::Float64, height::Float64)
    inner = inset(area, 8, 8, 8, 8)
    across = occursin("left", name) ? 0.0 : occursin("right", name) ? 1.0 : 0.5
    down = occursin("top", name) ? 0.0 : occursin("bottom", name) ? 1.0 : 0.5
    Rect(inner.x + across * (inner.width - width), inner.y + down * (inner.height - height), width, height)
end

# How much of the data a box would hide, judged by points along each series.
function hidden_by(box::Rect, frame::Frame, sub::Subplot)
    covers((x, y)) = box.x <= x <= right(box) && box.y <= y <= bottom(box)
    sum(sub.series) do s
        s.z === nothing && length(s.x) == length(s.y) > 0 || return 0
        count(range(1, length(s.x), 200)) do place
            i, j = floor(Int, place), ceil(Int, place)
            a, b = screen(frame, s, s.x[i], s.y[i]), screen(frame, s, s.x[j], s.y[j])
            s[:seriestype] === :bar ? covers(is_sideways(s) ? (min(a[1], right(box)), a[2]) : (a[1], max(a[2], box.y))) :
            covers(s[:seriestype] === :scatter ? a : a .+ (place - i) .* (b .- a))
        end
    end
end

function place_legend(sub::Subplot, frame::Frame, cell::Rect, width::Float64, height::Float64)
    setting, side, area = sub[:legend], outer_side(sub), frame.area
    setting isa Tuple &&
        return Rect(area.x + setting[1] * area.width, bottom(area) - setting[2] * area.height, width, height)
    side in (:left, :right) &&
        return legend_box(Rect(cell.x, area.y - 8, cell.width, area.height + 16), string(setting), width, height)
    side in (:top, :bottom) &&
        return legend_box(Rect(area.x, cell.y, area.width, cell.height), string(side), width, height)
    setting in (:best, true, :auto) || return legend_box(area, string(setting), width, height)
    boxes = [legend_box(area, name, width, height) for name in ("topright", "topleft", "bottomright",
                                                                "bottomleft", "right", "left")]
    argmin(box -> hidden_by(box, frame, sub), boxes)
end

function draw_sample(canvas::Canvas, s::Series, own::RGBA, x::Float64, y::Float64)
    kind = s[:seriestype]
    is_filled = kind in (:bar, :shape, :hspan, :vspan)
    if is_filled || s[:fillrange] !== nothing || s[:ribbon] !== nothing
        draw_rect(canvas, Rect(x, y - 4.5, SAMPLE_WIDTH, 9), part_color(s, :fill, own),
                  is_filled ? line_pen(s, own) : NO_PEN)
    end
    is_filled || kind === :scatter || draw_line(canvas, (x, y), (x + SAMPLE_WIDTH, y), line_pen(s, own))
    fill = s[:marker_z] === nothing ? part_color(s, :marker, own) : series_gradient(s)[0.5]
    has_markers(s) && draw_marker(canvas, at(s[:markershape], 1), (x + SAMPLE_WIDTH / 2, y),
                                  min(5.0, at(s[:markersize], 1)), fill, marker_pen(s, fill))
end

function draw_legend(canvas::Canvas, sub::Subplot, frame::Frame, cell::Rect)
    entries, style, title = legend_entries(sub), legend_font(sub), legend_title(sub)
    isempty(entries) && return
    box = place_legend(sub, frame, cell, legend_size(canvas, sub)...)
    row_y(row) = box.y + LEGEND_PAD / 2 + (row - 0.5) * 1.15line_height(style)
    paper = chosen(sub, :legend_background_color, faded(to_color(sub.owner[:background_color]), 0.9))
    draw_rect(canvas, box, to_color(paper), Pen(to_color(chosen(sub, :legend_foreground_color, faded(style.color, 0.5))), 0.8))
    draw_text(canvas, (box.x + LEGEND_PAD, row_y(1)), title, style)
    for (i, (s, own)) in enumerate(entries)
        row, column = fldmod1(i, legend_columns(sub, entries))
        x, y = box.x + LEGEND_PAD + (column - 1) * entry_width(canvas, entries, style), row_y(row + !isempty(title))
        draw_sample(canvas, s, own, x, y)
        draw_text(canvas, (x + SAMPLE_WIDTH + LEGEND_PAD, y), string(s[:label]), style)
    end
end

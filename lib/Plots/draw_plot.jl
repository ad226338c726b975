# Laying a plot out, and drawing its axes and titles.

const TEXT_GAP, TICK_LENGTH = 5.0, 4.0

function ink(p::Plot)
    paper = to_color(p[:background_color])
    p[:foreground_color] !== :auto ? to_color(p[:foreground_color]) :
    is_visible(paper) && paper.r + paper.g + paper.b < 1.5 ? WHITE : BLACK
end

plot_font(p::Plot, size::Real, parts...) = font(parts...; family=p[:fontfamily], pointsize=size, color=ink(p))
tinted(style::Font, color) = color in (:auto, :match) ? style : font(style, to_color(color))
guide_font(sub::Subplot, dim::Int) = tinted(plot_font(sub.owner, axis_attribute(sub, dim, :guidefontsize), :top, dim == 1 ? 0.0 : 90.0),
                                            axis_attribute(sub, dim, :guidefontcolor))
title_font(sub::Subplot) = tinted(plot_font(sub.owner, sub[:titlefontsize], :bottom, sub[:titlelocation]), sub[:titlefontcolor])

function tick_font(sub::Subplot, dim::Int)
    rotation = Float64(axis_attribute(sub, dim, :rotation))
    alignment = dim == 1 && rotation == 0 ? :top : (dim == 1 ? rotation < 0 : is_twin(sub)) ? :left : :right
    tinted(plot_font(sub.owner, axis_attribute(sub, dim, :tickfontsize), alignment, rotation), axis_attribute(sub, dim, :tickfontcolor))
end

# A subplot with its limits and ticks worked out.
struct Panel
    sub::Subplot
    cell::Rect
    axes::NTuple{2,Axis}
    ticks::NTuple{2,Tuple{Vector{Float64},Vector{String}}}
    shades::Axis
end

function Panel(sub::Subplot, cell::Rect)
    axes = (Axis(sub, 1), Axis(sub, 2))
    Panel(sub, cell, axes, (x_ticks(sub, axes[1], cell.width), ticks(sub, 2, axes[2], tick_count(sub, 2, cell.height / 4.5))), color_axis(sub))
end

tick_count(sub::Subplot, dim::Int, room::Float64) = clamp(ceil(Int, room / font_pixels(tick_font(sub, dim))), 4, 9)

# Long labels, such as dates, get fewer ticks.
function x_ticks(sub::Subplot, axis::Axis, width::Float64)
    longest = maximum(textwidth, ticks(sub, 1, axis, 4)[2]; init=0)
    ticks(sub, 1, axis, tick_count(sub, 1, width / max(6.5, longest)))
end

# How far the tick labels of an axis reach out from it.
function label_depth(canvas::Canvas, panel::Panel, dim::Int)
    depth = maximum(label -> text_size(canvas, label, tick_font(panel.sub, dim))[3-dim], panel.ticks[dim][2]; init=0.0)
    depth == 0 ? 0.0 : depth + TEXT_GAP
end

guide_depth(canvas::Canvas, sub::Subplot, dim::Int) =
    text_size(canvas, string(axis_attribute(sub, dim, :guide)), guide_font(sub, dim))[3-dim]

# The room that a panel needs to the left of, above, to the right of and below its data area.
function padding(canvas::Canvas, panel::Panel)
    sub = panel.sub
    axis_room(dim) = label_depth(canvas, panel, dim) + guide_depth(canvas, sub, dim) + TEXT_GAP
    overhang = isempty(panel.ticks[1][2]) ? 0.0 : text_size(canvas, panel.ticks[1][2][end], tick_font(sub, 1))[1] / 2
    needs = (axis_room(2), text_size(canvas, string(sub[:title]), title_font(sub))[2] + 2TEXT_GAP,
             max(colorbar_room(canvas, sub, panel.shades), overhang) + TEXT_GAP, axis_room(1))
    is_twin(sub) && (needs = (0.0, needs[2], needs[1], 0.0))
    is_solid(sub) && (needs = needs .+ (20, 0, 20, 0))
    width, height = legend_size(canvas, sub)
    map((:left, :top, :right, :bottom), needs, (width, height, width, height)) do side, need, legend
        need + pixels(sub[Symbol(side, :_margin)]) + (outer_side(sub) === side ? legend + 8 : 0)
    end
end

# Panels whose cells share an edge get the same padding on that side, so that their axes line up.
function data_areas(canvas::Canvas, panels::Vector{Panel})
    paddings = [padding(canvas, panel) for panel in panels]
    edges = [(panel.cell.x, panel.cell.y, right(panel.cell), bottom(panel.cell)) for panel in panels]
    shared(i, side) = maximum(paddings[j][side] for j in eachindex(panels) if abs(edges[j][side] - edges[i][side]) < 1)
    [with_aspect(inset(panel.cell, ntuple(side -> shared(i, side), 4)...), panel) for (i, panel) in enumerate(panels)]
end

function with_aspect(area::Rect, panel::Panel)
    ratio = panel.sub[:aspect_ratio] === :equal ? 1 : panel.sub[:aspect_ratio]
    ratio isa Real && ratio > 0 && !is_solid(panel.sub) && !is_polar(panel.sub) || return area
    x, y = panel.axes
    wanted = ratio * (y.high - y.low) / (x.high - x.low)
    width, height = min(area.width, area.height / wanted), min(area.height, area.width * wanted)
    Rect(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
end

# The ends of the line across the area at a value of this axis, the one on the axis first.
function rule(frame::Frame, dim::Int, value::Float64)
    area = frame.area
    dim == 1 ? ((screen_x(frame, value), bottom(area)), (screen_x(frame, value), area.y)) :
               ((area.x, screen_y(frame, value)), (right(area), screen_y(frame, value)))
end

function draw_grid(canvas::Canvas, panel::Panel, frame::Frame, dim::Int)
    sub, values = panel.sub, panel.ticks[dim][1]
    setting = axis_attribute(sub, dim, :grid)
    (is_off(setting) || setting === (dim == 1 ? :y : :x)) && return
    color = faded(to_color(chosen(sub, Symbol(AXIS_LETTERS[dim], :foreground_color_grid), ink(sub.owner))), axis_attribute(sub, dim, :gridalpha))
    pen = Pen(color, axis_attribute(sub, dim, :gridlinewidth), axis_attribute(sub, dim, :gridstyle))
    foreach(value -> draw_line(canvas, rule(frame, dim, value)..., pen), values)
    axis_attribute(sub, dim, :minorgrid) === true || return
    foreach(value -> draw_line(canvas, rule(frame, dim, value)..., Pen(faded(color, 0.5), 0.8)), minor_ticks(panel, dim))
end

minor_ticks(panel::Panel, dim::Int) = minor_ticks(panel.axes[dim], panel.ticks[dim][1], axis_attribute(panel.sub, dim, :minorticks))

is_boxed(sub::Subplot) = sub[:framestyle] in (:box, :semi, true)

function draw_ticks(canvas::Canvas, panel::Panel, frame::Frame, dim::Int, inwards::Point, pen::Pen)
    sub = panel.sub
    direction = axis_attribute(sub, dim, :tick_direction)
    reach = (direction === :out ? -1 : direction === :none ? 0 : 1) * TICK_LENGTH .* inwards
    lesser = is_off(axis_attribute(sub, dim, :minorticks)) ? Float64[] : minor_ticks(panel, dim)
    for (values, share) in ((panel.ticks[dim][1], 1.0), (lesser, 0.5)), value in values
        start, stop = (dim == 2 && is_twin(sub) ? reverse : identity)(rule(frame, dim, value))
        draw_line(canvas, start, start .+ share .* reach, pen)
        is_boxed(sub) && draw_line(canvas, stop, stop .- share .* reach, pen)
    end
end

function draw_axis(canvas::Canvas, panel::Panel, frame::Frame, dim::Int)
    sub, area, is_right = panel.sub, frame.area, dim == 2 && is_twin(panel.sub)
    inwards = dim == 1 ? (0.0, -1.0) : is_right ? (-1.0, 0.0) : (1.0, 0.0)
    pen = sub[:framestyle] in (:none, :grid, false) || !axis_attribute(sub, dim, :showaxis) ? NO_PEN :
          Pen(ink(sub.owner))
    sides = corners(area)[dim == 1 ? [4, 3, 1, 2] : is_right ? [3, 2, 4, 1] : [4, 1, 3, 2]]
    draw_line(canvas, is_boxed(sub) ? insert!(sides, 3, BREAK) : sides[1:2], pen)
    draw_ticks(canvas, panel, frame, dim, inwards, pen)
    style = tick_font(sub, dim)
    gap = TEXT_GAP + (dim == 1 && style.rotation != 0 ? abs(cosd(style.rotation)) * font_pixels(style) / 3 : 0)
    for (value, label) in zip(panel.ticks[dim]...)
        draw_text(canvas, rule(frame, dim, value)[1+is_right] .- gap .* inwards, label, style)
    end
    depth = label_depth(canvas, panel, dim) + (dim == 1 || is_right ? TEXT_GAP / 2 : TEXT_GAP + guide_depth(canvas, sub, dim))
    middle = dim == 1 ? (area.x + area.width / 2, bottom(area)) : (is_right ? right(area) : area.x, area.y + area.height / 2)
    draw_text(canvas, middle .- depth .* inwards, string(axis_attribute(sub, dim, :guide)), guide_font(sub, dim))
end

function draw_flat(canvas::Canvas, panel::Panel, frame::Frame)
    sub = panel.sub
    is_twin(sub) || sub[:background_color_inside] in (nothing, :match) || draw_rect(canvas, frame.area, to_color(sub[:background_color_inside]))
    clipped(canvas, frame.area) do
        foreach(dim -> draw_grid(canvas, panel, frame, dim), 1:2)
        sub[:framestyle] in (:origin, :zerolines) &&
            foreach(dim -> draw_line(canvas, rule(frame, dim, 0.0)..., Pen(ink(sub.owner), 0.8)), 1:2)
        foreach((s, own) -> draw_series(canvas, frame, s, own), sub.series, series_colors(sub))
    end
    foreach(dim -> draw_axis(canvas, panel, frame, dim), 1:2)
end

annotation_place(sub::Subplot, frame::Frame, x, y) = is_polar(sub) ? on_dial(Dial(sub, frame), x, y) :
    screen(frame, coordinate(x, copy(sub.categories[1])), coordinate(y, copy(sub.categories[2])))
annotation_place(::Subplot, frame::Frame, (x, y)::Tuple) = (frame.area.x + x * frame.area.width, bottom(frame.area) - y * frame.area.height)

function draw_panel(canvas::Canvas, panel::Panel, area::Rect)
    sub, frame = panel.sub, Frame(area, panel.axes..., panel.shades)
    is_polar(sub) ? draw_polar(canvas, sub, frame) : is_solid(sub) ? draw_scene(canvas, sub, frame) : draw_flat(canvas, panel, frame)
    draw_text(canvas, (area.x + halign_fraction(title_font(sub)) * area.width, area.y - TEXT_GAP),
              string(sub[:title]), title_font(sub))
    foreach(note -> draw_point_labels(canvas, note[end], [annotation_place(sub, frame, Base.front(note)...)]), sub[:annotations])
    draw_colorbar(canvas, sub, frame)
    draw_legend(canvas, sub, frame, panel.cell)
end

# The size that the plot is laid out in. Its lines and text grow with `thickness_scaling` by being drawn smaller.
drawing_size(p::Plot) = Tuple(p[:size]) ./ p[:thickness_scaling]

function draw_plot(canvas::Canvas, p::Plot)
    page, title, style = Rect(0, 0, drawing_size(p)...), string(p[:plot_title]),
        plot_font(p, p[:plot_titlefontsize], :top)
    draw_rect(canvas, inset(page, -1, -1, -1, -1), to_color(p[:background_color]))
    draw_text(canvas, (page.width / 2, TEXT_GAP), title, style)
    body = inset(page, 0, isempty(title) ? 0 : text_size(canvas, title, style)[2] + TEXT_GAP, 0, 0)
    panels = Panel[Panel(sub, within(cell_of(sub), body)) for sub in p.subplots]
    foreach((panel, area) -> draw_panel(canvas, panel, area), panels, data_areas(canvas, panels))
end

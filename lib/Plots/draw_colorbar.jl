# A subplot's colour bar, and the axis from values to colours that it shows.

const COLORBAR_GAP, COLORBAR_WIDTH = 12.0, 16.0

colored_series(sub::Subplot) = filter(s -> color_values(s) !== nothing, sub.series)
has_colorbar(sub::Subplot) =
    !isempty(colored_series(sub)) && !is_off(sub[:colorbar] === :auto ? sub[:legend] : sub[:colorbar])

function color_axis(sub::Subplot)
    base = base_of(sub[:colorbar_scale])
    bounds = (bound for s in colored_series(sub) for bound in finite_extrema(scaled(base, z) for z in color_values(s)))
    low, high = chosen_limits(sub[:clims], finite_extrema(bounds), base)
    Axis(minmax(low, high)..., base, low > high)
end

function colorbar_ticks(sub::Subplot, shades::Axis)
    given = sub[:colorbar_ticks]
    is_off(given) && return Float64[], String[]
    given isa Union{Tuple,AbstractVector} || return automatic_ticks(shades, 8, :auto)
    ticks_in_view(shades, listed_ticks(given, String[], :auto)...)
end

chosen(sub::Subplot, name::Symbol, otherwise) = sub[name] === :auto ? otherwise : sub[name]

colorbar_tick_font(sub::Subplot) = plot_font(sub.owner, chosen(sub, :colorbar_tickfontsize, sub[:ytickfontsize]), :left)
colorbar_title_font(sub::Subplot) = plot_font(sub.owner, chosen(sub, :colorbar_titlefontsize, sub[:yguidefontsize]), :bottom, 90.0)

function colorbar_room(canvas::Canvas, sub::Subplot, shades::Axis)
    has_colorbar(sub) || return 0.0
    labels = maximum(label -> text_size(canvas, label, colorbar_tick_font(sub))[1], colorbar_ticks(sub, shades)[2]; init=0.0)
    COLORBAR_GAP + COLORBAR_WIDTH + 2TEXT_GAP + labels + text_size(canvas, string(sub[:colorbar_title]), colorbar_title_font(sub))[1]
end

function draw_colorbar(canvas::Canvas, sub::Subplot, frame::Frame)
    has_colorbar(sub) || return
    bar, style = Rect(right(frame.area) + COLORBAR_GAP, frame.area.y, COLORBAR_WIDTH, frame.area.height), colorbar_tick_font(sub)
    draw_image(canvas, bar, reshape(reverse(pixel_table(series_gradient(colored_series(sub)[end]))), 1, :))
    draw_rect(canvas, bar, TRANSPARENT, Pen(style.color, 0.8))
    for (value, label) in zip(colorbar_ticks(sub, frame.shades)...)
        y = bottom(bar) - color_fraction(frame, value) * bar.height
        draw_line(canvas, (right(bar) - 3, y), (right(bar), y), Pen(style.color, 0.8))
        draw_text(canvas, (right(bar) + TEXT_GAP, y), label, style)
    end
    title_x = right(frame.area) + colorbar_room(canvas, sub, frame.shades)
    draw_text(canvas, (title_x, bar.y + bar.height / 2), string(sub[:colorbar_title]), colorbar_title_font(sub))
end

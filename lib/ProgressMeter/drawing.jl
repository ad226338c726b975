# The text of a meter. A terminal's line is drawn over; a log gets a new line each time, at most every few seconds.

const LOG_INTERVAL = 5.0

function duration_text(seconds::Real)
    isfinite(seconds) && seconds < 1e9 || return "N/A"
    minutes, secs = divrem(round(Int, seconds), 60)
    hours, minutes = divrem(minutes, 60)
    hours >= 24 && return @sprintf("%d days, %d:%02d:%02d", hours ÷ 24, hours % 24, minutes, secs)
    return @sprintf("%d:%02d:%02d", hours, minutes, secs)
end

function speed_text(seconds_per_step::Real)
    isfinite(seconds_per_step) || return " (N/A  s/it)"
    units = ((1e-6, 1e9, "ns"), (1e-3, 1e6, "μs"), (1.0, 1e3, "ms"), (Inf, 1.0, "s"))
    _, scale, unit = units[findfirst(u -> seconds_per_step < u[1], units)]
    return @sprintf(" (%5.2f %2s/it)", seconds_per_step * scale, unit)
end

function bar_text(glyphs::BarGlyphs, width::Int, fraction::Float64)
    width > 0 || return ""
    full, part = divrem(fraction * width, 1)
    full >= width && return string(glyphs.leftend, glyphs.fill^width, glyphs.rightend)
    fronts = glyphs.front isa Char ? [glyphs.front] : [glyphs.empty; glyphs.front]
    front = fronts[1+floor(Int, part * length(fronts))]
    return string(glyphs.leftend, glyphs.fill^Int(full), front, glyphs.empty^(width - Int(full) - 1), glyphs.rightend)
end

label(p::AbstractProgress) = isempty(p.desc) || endswith(p.desc, ' ') ? p.desc : p.desc * " "
speed(p::AbstractProgress, seconds_per_step::Real) = p.showspeed ? speed_text(seconds_per_step) : ""

function meter_text(p::Progress, elapsed::Float64, is_last::Bool)
    fraction, each = p.n > 0 ? clamp(p.counter / p.n, 0.0, 1.0) : 1.0, elapsed / (p.counter - p.start)
    head = label(p) * lpad(floor(Int, 100fraction), 3) * "%"
    timing = is_last ? " Time: " * duration_text(elapsed) : "  ETA: " * duration_text(each * (p.n - p.counter))
    ending = timing * speed(p, each)
    width = something(p.barlen, displaysize(p.output)[2] - textwidth(head) - textwidth(ending) - 3)
    return head * bar_text(p.barglyphs, width, fraction) * ending
end

function meter_text(p::ProgressThresh, elapsed::Float64, is_last::Bool)
    state = is_last ? "Time: $(duration_text(elapsed)) ($(p.counter) iterations)" : @sprintf("(thresh = %g, value = %g)", p.thresh, p.val)
    return label(p) * state * speed(p, elapsed / p.counter)
end

function meter_text(p::ProgressUnknown, elapsed::Float64, is_last::Bool)
    state = !p.spinner ? p.counter : is_last ? '✓' : ('◐', '◓', '◑', '◒')[mod1(floor(Int, 4elapsed), 4)]
    return "$(label(p))$state    Time: $(duration_text(elapsed))" * speed(p, elapsed / p.counter)
end

is_terminal(io::IO) = get(io, :color, false)::Bool

function draw(p::AbstractProgress, text::AbstractString, values, color::Symbol, valuecolor::Symbol, is_last::Bool)
    io = p.output
    ending = is_terminal(io) ? "\e[K" : ""
    is_terminal(io) && print(io, "\n"^p.offset, '\r')
    printstyled(io, text, ending; color)
    foreach(((name, value),) -> printstyled(io, "\n  ", name, ": ", value, ending; color=valuecolor), values)
    stays = !is_terminal(io) || (is_last && p.offset == 0)
    print(io, stays ? "\n" : "\r" * "\e[A"^(length(values) + p.offset))
    flush(io)
    p.printed = true
end

function refresh(p::AbstractProgress, is_last::Bool; showvalues=(), color::Symbol=p.color, valuecolor::Symbol=:blue,
                 desc::AbstractString=p.desc, force::Bool=false, _...)
    p.enabled && !p.done || return nothing
    now = time()
    p.desc, p.done = desc, is_last
    interval = p.printed && !is_terminal(p.output) && p.dt > 0 ? max(p.dt, LOG_INTERVAL) : p.dt
    force || (is_last ? p.printed : now - p.tlast >= interval) || return nothing
    draw(p, meter_text(p, now - p.tinit, is_last), showvalues isa Function ? showvalues() : showvalues, color, valuecolor, is_last)
    p.tlast = time()
    return nothing
end

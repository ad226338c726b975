# The size of the terminal, and text in colour.

displaysize() =
    (something(tryparse(Int, get(ENV, "LINES", "")), 24), something(tryparse(Int, get(ENV, "COLUMNS", "")), 80))
displaysize(::IO) = displaysize()
displaysize(io::IOContext) = haskey(io, :displaysize) ? io[:displaysize]::Tuple{Int,Int} : displaysize(io.io)

const TIOCGWINSZ = 0x5413

function displaysize(io::StandardStream)
    window = Ref((0x0000, 0x0000, 0x0000, 0x0000))
    ccall(:ioctl, Cint, (Cint, Culong, Ptr{Cvoid}...), descriptor(io), TIOCGWINSZ, window)
    rows, columns = window[]
    rows > 0 && columns > 0 ? (Int(rows), Int(columns)) : displaysize()
end

get(io::StandardStream, key, default) = key === :color ? wants_color(io) : default
wants_color(io::StandardStream) = is_terminal(io) && isempty(get(ENV, "NO_COLOR", "")) && get(ENV, "TERM", "") != "dumb"

const COLOR_NAMES = (:black, :red, :green, :yellow, :blue, :magenta, :cyan, :white)

# The terminal's code for a foreground colour, or "" to leave it as it is.
color_code(number::Integer) = "\e[38;5;$(number)m"

function color_code(color::Symbol)
    name = chopprefix(String(color), "light_")
    i = findfirst(==(Symbol(name)), COLOR_NAMES)
    i === nothing ? "" : "\e[$((Symbol(name) === color ? 29 : 89) + i)m"
end

function printstyled(io::IO, xs...; color::Union{Integer,Symbol}=:normal, bold::Bool=false, italic::Bool=false,
                     underline::Bool=false, blink::Bool=false, reverse::Bool=false, hidden::Bool=false)
    get(io, :color, false) || return print(io, xs...)
    styles = ((bold || color === :bold, 1, 22), (italic, 3, 23), (underline, 4, 24), (blink, 5, 25),
              (reverse, 7, 27), (hidden, 8, 28))
    start = color_code(color) * join("\e[$(on)m" for (wanted, on, _) in styles if wanted)
    stop = join("\e[$(off)m" for (wanted, _, off) in styles if wanted) * (isempty(color_code(color)) ? "" : "\e[39m")
    lines = eachsplit(sprint(print, xs...; context=io), '\n')
    join(io, (isempty(line) ? "" : start * line * stop for line in lines), '\n')
end

printstyled(xs...; styles...) = printstyled(stdout, xs...; styles...)

# Printing values as plain text.

function show end

print(io::IO, x) = (show(io, x); nothing)
print(io::IO, s::Union{DenseString,Char,Symbol}) = (write(io, s); nothing)
print(io::IO, s::AbstractString) = print(io, String(s))
print(io::IO, c::AbstractChar) = print(io, Char(c))

@noinline function print(io::IO, xs...)
    for x in xs
        print(io, x)
    end
end

println(io::IO) = (write(io, "\n"); nothing)
@noinline println(io::IO, x) = (print(io, x); write(io, "\n"); nothing)
@noinline println(io::IO, xs...) = (print(io, xs...); write(io, "\n"); nothing)
@noinline print(xs...) = (print(stdout, xs...); nothing)
@noinline println(xs...) = (println(stdout, xs...); nothing)

with_context(io::IO, ::Nothing) = io
with_context(io::IO, context::Union{IO,Pair}) = IOContext(io, context)
with_context(io::IO, pairs::Tuple) = IOContext(io, pairs...)

function sprint(f, args...; context=nothing, sizehint::Integer=0)
    io = IOBuffer()
    f(with_context(io, context), args...)
    take_string!(io)
end

repr(x; context=nothing) = sprint(show, x; context)

const COLOR_NAMES = (:black, :red, :green, :yellow, :blue, :magenta, :cyan, :white)

# The terminal's code for a foreground colour, or "" to leave it as it is.
color_code(number::Integer) = "\e[38;5;$(number)m"

function color_code(color::Symbol)
    color === :bold && return "\e[1m"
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

# MIME types, and the displays that values are sent to.

struct MIME{mime} end

MIME(name) = MIME{Symbol(name)}()

macro MIME_str(name)
    :(MIME{$(QuoteNode(Symbol(name)))})
end

const PlainText = MIME"text/plain"

show(io::IO, ::MIME{name}) where {name} = print(io, "MIME type ", name)
print(io::IO, ::MIME{name}) where {name} = print(io, name)

show(x) = show(stdout, x)
show(io::IO, ::PlainText, x) = show(io, x)
show(io::IO, mime::AbstractString, x) = show(io, MIME(mime), x)

showable(mime::MIME, x) = applicable(show, stdout, mime, x)
showable(mime::AbstractString, x) = showable(MIME(mime), x)

istextmime(mime::Union{MIME,AbstractString}) =
    startswith(string(mime), "text/") || endswith(string(mime), "+xml") ||
    string(mime) in ("application/json", "application/javascript", "application/xml", "application/postscript")

function repr(mime::Union{MIME,AbstractString}, x; context=nothing)
    x isa String && istextmime(mime) && string(mime) != "text/plain" && return x
    text = sprint(show, mime, x; context)
    istextmime(mime) ? text : Vector{UInt8}(text)
end

abstract type AbstractDisplay end

struct TextDisplay <: AbstractDisplay
    io::IO
end

const DISPLAYS = AbstractDisplay[]

pushdisplay(d::AbstractDisplay) = push!(DISPLAYS, d)
popdisplay() = pop!(DISPLAYS)
popdisplay(d::AbstractDisplay) = popat!(DISPLAYS, findlast(==(d), DISPLAYS))

display(d::TextDisplay, x) = display(d, PlainText(), x)
display(d::AbstractDisplay, mime::AbstractString, x) = display(d, MIME(mime), x)
displayable(::TextDisplay, mime::MIME) = istextmime(mime)
displayable(::AbstractDisplay, ::MIME) = false
displayable(d::AbstractDisplay, mime::AbstractString) = displayable(d, MIME(mime))
displayable(mime::Union{MIME,AbstractString}) = istextmime(mime) || any(d -> displayable(d, mime), DISPLAYS)

function display(d::TextDisplay, mime::MIME, x)
    istextmime(mime) || throw(MethodError(display, (d, mime, x)))
    show(d.io, mime, x)
    println(d.io)
end

# The newest display that takes these arguments shows them. The last resort is `stdout`; the REPL cuts long values.
function display_somewhere(args...)
    i = findlast(d -> applicable(display, d, args...), DISPLAYS)
    screen = isinteractive() ? IOContext(stdout, :limit => true) : stdout
    display(i === nothing ? TextDisplay(screen) : DISPLAYS[i], args...)
end

display(x) = display_somewhere(x)
display(mime::Union{MIME,AbstractString}, x) = display_somewhere(mime, x)
redisplay(args...) = display(args...)

# Text, or a function that prints it, which is shown as it is.
struct Text{T}
    content::T
end

struct HTML{T}
    content::T
end

print_content(io::IO, content) = content isa Function ? content(io) : print(io, content)
show(io::IO, text::Text) = print_content(io, text.content)
show(io::IO, ::MIME"text/html", html::HTML) = print_content(io, html.content)

macro text_str(s)
    :(Text($s))
end

macro html_str(s)
    :(HTML($s))
end

macro show(expressions...)
    block = Expr(:block)
    for ex in expressions
        push!(block.args, :(local value = $(esc(ex))), :(println($(sprint(show_unquoted, ex) * " = "), repr(value))))
    end
    push!(block.args, isempty(expressions) ? nothing : :value)
    block
end

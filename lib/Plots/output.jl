# Saving and displaying plots.

function png_bytes(p::Plot)
    scale = p[:dpi] / 100
    with_image(round.(Int, Tuple(p[:size]) .* scale)...) do surface
        with_canvas(canvas -> draw_plot(canvas, p), surface, scale * p[:thickness_scaling])
        png_bytes(surface)
    end
end

function pdf_bytes(p::Plot)
    width, height = p[:size]
    file_contents() do path
        with_surface(() -> @cairo(pdf_surface_create(path::Cstring, width::Cdouble, height::Cdouble)::Handle),
                     "making a PDF") do surface
            with_canvas(canvas -> draw_plot(canvas, p), surface, p[:thickness_scaling])
        end
    end
end

svg_bytes(p::Plot) = svg_bytes(canvas -> draw_plot(canvas, p), Tuple(p[:size]), drawing_size(p))

const FORMATS = Dict(".png" => png_bytes, ".svg" => svg_bytes, ".pdf" => pdf_bytes)

Base.show(io::IO, ::MIME"image/png", p::Plot) = write(io, png_bytes(p))
Base.show(io::IO, ::MIME"image/svg+xml", p::Plot) = write(io, svg_bytes(p))
Base.show(io::IO, ::MIME"application/pdf", p::Plot) = write(io, pdf_bytes(p))

const OTHER_FORMATS = (".jpg", ".jpeg", ".eps", ".ps", ".tex", ".tikz", ".html", ".json", ".tif",
                       ".tiff", ".bmp", ".gif")

"""
    savefig([plot], path)

Writes a PNG, SVG or PDF file, as its extension says, and gives its full path.
A path with no such extension gets `.png`.
"""
function savefig(p::Plot, path::AbstractString)
    extension = lowercase(splitext(path)[2])
    extension in OTHER_FORMATS &&
        throw(ArgumentError("Kiln's Plots cannot save $extension files; use .png, .svg or .pdf"))
    haskey(FORMATS, extension) || return savefig(p, path * ".png")
    whole = abspath(expanduser(path))
    write(whole, FORMATS[extension](p)) # drawn first, so that a failure leaves an earlier file as it was
    whole
end

savefig(path::AbstractString, p::Plot=current()) = savefig(p, path)

for format in (:png, :svg, :pdf)
    extension = ".$format"
    @eval $format(p::Plot, path::AbstractString) = savefig(p, endswith(path, $extension) ? path : path * $extension)
    @eval $format(path::AbstractString) = $format(current(), path)
end

function show_in_kitty(png::Vector{UInt8})
    chunks = collect(Iterators.partition(base64(png), 4096))
    for (i, chunk) in enumerate(chunks)
        print("\e_G", i == 1 ? "a=T,f=100,q=2," : "", "m=", Int(i < length(chunks)), ';', chunk, "\e\\")
    end
    println()
end

show_in_iterm(png::Vector{UInt8}) = println("\e]1337;File=inline=1;size=", length(png), ':', base64(png), '\a')

# How to show a picture in this terminal, or `nothing`.
function picture_protocol()
    stdout isa Base.CStream && Base.is_terminal(stdout) || return nothing
    get(ENV, "TERM", "") in ("xterm-kitty", "xterm-ghostty") && return show_in_kitty
    get(ENV, "TERM_PROGRAM", "") in ("iTerm.app", "WezTerm") ||
        get(ENV, "LC_TERMINAL", "") == "iTerm2" ? show_in_iterm : nothing
end

# The files of the plots displayed so far. They share a folder, which outlives the program.
const DISPLAYED = String[]

function Base.display(p::Plot)
    protocol = picture_protocol()
    protocol === nothing || return protocol(png_bytes(p))
    folder = isempty(DISPLAYED) ? mktempdir(; prefix="kiln_plots_", cleanup=false) : dirname(DISPLAYED[1])
    push!(DISPLAYED, savefig(p, joinpath(folder, lpad(length(DISPLAYED) + 1, 4, '0') * ".png")))
    println(stderr, "Plots: this terminal cannot show pictures; wrote ", DISPLAYED[end])
end

gui(p::Plot=current()) = display(p)

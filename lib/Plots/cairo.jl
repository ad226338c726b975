# Drawing with cairo, for PNG and PDF.

import Libdl

const CAIRO = "libcairo.so.2"
const Handle = Ptr{Cvoid}
const ARGB32, FILTER_NEAREST, FILTER_GOOD, EXTEND_PAD, JOIN_ROUND = 0, 3, 1, 3, 1

function require_library(name::String, package::String)
    Libdl.dlopen(name; throw_error=false) === nothing &&
        error("Plots needs the system library $name, which was not found. " *
              "On Debian or Ubuntu: sudo apt install $package")
end

# `@cairo name(arguments::Types...)::Result` calls `cairo_name`.
macro cairo(ex)
    call, result = Meta.isexpr(ex, :(::)) ? ex.args : (ex, :Cvoid)
    values, types = [arg.args[1] for arg in call.args[2:end]], [arg.args[2] for arg in call.args[2:end]]
    esc(:(ccall(($(QuoteNode(Symbol(:cairo_, call.args[1]))), CAIRO), $result, ($(types...),), $(values...))))
end

struct CairoCanvas <: Canvas
    context::Handle
end

check_cairo(status::Integer, action::String) =
    status == 0 || error(action, ": ", unsafe_string(@cairo status_to_string(status::Cint)::Cstring))

# Calls `f` on the surface that `make` gives, and frees it.
function with_surface(f, make::Function, action::String)
    require_library(CAIRO, "libcairo2")
    surface = make()::Handle
    try
        check_cairo(@cairo(surface_status(surface::Handle)::Cint), action)
        f(surface)
    finally
        @cairo surface_destroy(surface::Handle)
    end
end

with_image(f, width::Int, height::Int) =
    with_surface(f, () -> @cairo(image_surface_create(ARGB32::Cint, width::Cint, height::Cint)::Handle),
                 "making a $width×$height image")

function with_pixels(f, pixels::Matrix{UInt32})
    width, height = size(pixels)
    make() = @cairo image_surface_create_for_data(pixels::Ptr{UInt32}, ARGB32::Cint, width::Cint,
                                                  height::Cint, (4width)::Cint)::Handle
    GC.@preserve pixels with_surface(f, make, "making a $width×$height image")
end

function with_canvas(f, surface::Handle, scale::Real=1)
    context = @cairo create(surface::Handle)::Handle
    try
        @cairo scale(context::Handle, scale::Cdouble, scale::Cdouble)
        @cairo set_line_join(context::Handle, JOIN_ROUND::Cint)
        f(CairoCanvas(context))
        check_cairo(@cairo(status(context::Handle)::Cint), "drawing the plot")
    finally
        @cairo destroy(context::Handle)
    end
end

# What `write_file(path)` writes, as bytes.
file_contents(write_file::Function) = mktemp((path, _) -> (write_file(path); read(path)))

png_bytes(surface::Handle) =
    file_contents(path ->
                  check_cairo(@cairo(surface_write_to_png(surface::Handle, path::Cstring)::Cint), "writing a PNG"))

function read_png(path::String)
    with_surface(() -> @cairo(image_surface_create_from_png(path::Cstring)::Handle), "reading $(repr(path))") do surface
        width, height = @cairo(image_surface_get_width(surface::Handle)::Cint),
            @cairo(image_surface_get_height(surface::Handle)::Cint)
        pixels = Matrix{UInt32}(undef, width, height)
        GC.@preserve pixels unsafe_copyto!(pointer(pixels),
                                           @cairo(image_surface_get_data(surface::Handle)::Ptr{UInt32}), length(pixels))
        pixels
    end
end

set_color(context::Handle, c::RGBA) =
    @cairo set_source_rgba(context::Handle, c.r::Cdouble, c.g::Cdouble, c.b::Cdouble, c.alpha::Cdouble)

function paint_path(context::Handle, fill::RGBA, pen::Pen)
    if is_visible(fill)
        set_color(context, fill)
        @cairo fill_preserve(context::Handle)
    end
    if is_visible(pen)
        pattern = dashes(pen)
        set_color(context, pen.color)
        @cairo set_line_width(context::Handle, pen.width::Cdouble)
        @cairo set_dash(context::Handle, pattern::Ptr{Cdouble}, length(pattern)::Cint, 0::Cdouble)
        @cairo stroke_preserve(context::Handle)
    end
    @cairo new_path(context::Handle)
end

function trace(canvas::CairoCanvas, points::Vector{Point}, fill::RGBA, pen::Pen; closed::Bool)
    context = canvas.context
    for point in points
        is_finite(point) ? @cairo(line_to(context::Handle, point[1]::Cdouble, point[2]::Cdouble)) :
        @cairo(new_sub_path(context::Handle))
    end
    closed && @cairo close_path(context::Handle)
    paint_path(context, fill, pen)
end

function draw_circle(canvas::CairoCanvas, (x, y)::Point, radius::Float64, fill::RGBA, pen::Pen)
    @cairo arc(canvas.context::Handle, x::Cdouble, y::Cdouble, radius::Cdouble, 0::Cdouble, (2pi)::Cdouble)
    paint_path(canvas.context, fill, pen)
end

function saving_state(f, context::Handle)
    @cairo save(context::Handle)
    f()
    @cairo restore(context::Handle)
end

function clipped(f, canvas::CairoCanvas, r::Rect)
    saving_state(canvas.context) do
        @cairo rectangle(canvas.context::Handle, r.x::Cdouble, r.y::Cdouble, r.width::Cdouble, r.height::Cdouble)
        @cairo clip(canvas.context::Handle)
        f()
    end
end

function text_width(canvas::CairoCanvas, text::String, font::Font)
    extents = zeros(6)
    @cairo select_font_face(canvas.context::Handle, font.family::Cstring, 0::Cint, 0::Cint)
    @cairo set_font_size(canvas.context::Handle, font_pixels(font)::Cdouble)
    @cairo text_extents(canvas.context::Handle, printable_text(text)::Cstring, extents::Ptr{Cdouble})
    extents[5]
end

function draw_line_of_text(canvas::CairoCanvas, (x, y)::Point, text::String, font::Font)
    context, start = canvas.context, -halign_fraction(font) * text_width(canvas, text, font)
    saving_state(context) do
        set_color(context, font.color)
        @cairo translate(context::Handle, x::Cdouble, y::Cdouble)
        @cairo rotate(context::Handle, deg2rad(-font.rotation)::Cdouble)
        @cairo move_to(context::Handle, start::Cdouble, 0::Cdouble)
        @cairo show_text(context::Handle, text::Cstring)
        @cairo new_path(context::Handle)
    end
end

function draw_image(canvas::CairoCanvas, r::Rect, pixels::Matrix{UInt32})
    context, (width, height) = canvas.context, size(pixels)
    with_pixels(pixels) do surface
        clipped(canvas, r) do
            @cairo translate(context::Handle, r.x::Cdouble, r.y::Cdouble)
            @cairo scale(context::Handle, (r.width / width)::Cdouble, (r.height / height)::Cdouble)
            @cairo set_source_surface(context::Handle, surface::Handle, 0::Cdouble, 0::Cdouble)
            pattern = @cairo get_source(context::Handle)::Handle
            @cairo pattern_set_extend(pattern::Handle, EXTEND_PAD::Cint)
            @cairo pattern_set_filter(pattern::Handle,
                                      (width > r.width && height > r.height ? FILTER_GOOD : FILTER_NEAREST)::Cint)
            @cairo paint(context::Handle)
        end
        # A PDF keeps the image until its page ends, and takes a copy when this one is finished.
        @cairo surface_finish(surface::Handle)
    end
end

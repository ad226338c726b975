# Drawing as SVG. Cairo's own SVG turns text into outlines, which cannot be searched or edited; here it only measures.

struct SvgCanvas <: Canvas
    io::IOBuffer
    ruler::CairoCanvas
end

xml_text(text::AbstractString) =
    replace(text, '&' => "&amp;", '<' => "&lt;", '>' => "&gt;", '"' => "&quot;", '\'' => "&apos;")
xml_value(x::AbstractFloat) = round(x; digits=2)
xml_value(x) = xml_text(string(x))

function tag(io::IO, name::String, ending::String, attributes::Pair...)
    print(io, '<', name)
    foreach(((key, value),) -> print(io, ' ', key, "=\"", xml_value(value), '"'), attributes)
    print(io, ending)
end

paint(role::String, c::RGBA) =
    !is_visible(c) ? [role => "none"] : c.alpha == 1 ? [role => hex_code(c)] :
    [role => hex_code(c), "$role-opacity" => c.alpha]

function paint(fill::RGBA, pen::Pen)
    is_visible(pen) || return paint("fill", fill)
    dashing = isempty(dashes(pen)) ? [] : ["stroke-dasharray" => join(dashes(pen), ' ')]
    [paint("fill", fill); paint("stroke", pen.color); "stroke-width" => pen.width; dashing]
end

function trace(canvas::SvgCanvas, points::Vector{Point}, fill::RGBA, pen::Pen; closed::Bool)
    path, is_drawing = IOBuffer(), false
    for point in points
        is_finite(point) && print(path, is_drawing ? 'L' : 'M', xml_value(point[1]), ' ', xml_value(point[2]))
        is_drawing = is_finite(point)
    end
    position(path) > 0 &&
        tag(canvas.io, "path", "/>\n", "d" => String(take!(path)) * (closed ? "Z" : ""), paint(fill, pen)...)
end

draw_circle(canvas::SvgCanvas, (x, y)::Point, radius::Float64, fill::RGBA, pen::Pen) =
    tag(canvas.io, "circle", "/>\n", "cx" => x, "cy" => y, "r" => radius, paint(fill, pen)...)

placement(r::Rect) = ("x" => r.x, "y" => r.y, "width" => r.width, "height" => r.height)

function clipped(f, canvas::SvgCanvas, r::Rect)
    io, id = canvas.io, "clip$(position(canvas.io))"
    tag(io, "clipPath", ">", "id" => id)
    tag(io, "rect", "/></clipPath>\n", placement(r)...)
    tag(io, "g", ">\n", "clip-path" => "url(#$id)")
    f()
    print(io, "</g>\n")
end

text_width(canvas::SvgCanvas, text::String, font::Font) = text_width(canvas.ruler, text, font)

function draw_line_of_text(canvas::SvgCanvas, (x, y)::Point, text::String, font::Font)
    anchor = font.halign === :left ? "start" : font.halign === :right ? "end" : "middle"
    tag(canvas.io, "text", ">",
        "transform" => "translate($(xml_value(x)) $(xml_value(y))) rotate($(0 - font.rotation))",
        "text-anchor" => anchor, "font-family" => printable_text(font.family), "font-size" => font_pixels(font),
        paint("fill", font.color)...)
    print(canvas.io, xml_text(text), "</text>\n")
end

const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function base64(bytes::Vector{UInt8})
    text = fill(UInt8('='), 4cld(length(bytes), 3))
    for k in 0:cld(4length(bytes), 3)-1
        i, shift = divrem(6k, 8)
        text[k+1] = codeunit(BASE64_DIGITS, (Int(bytes[i+1]) << 8 | get(bytes, i + 2, 0x00)) >> (10 - shift) & 63 + 1)
    end
    String(text)
end

function draw_image(canvas::SvgCanvas, r::Rect, pixels::Matrix{UInt32})
    # Some viewers smooth an image whatever it asks for, so small cells are made of many pixels.
    sharp = repeat(pixels; inner=cld.(ceil.(Int, min.((r.width, r.height), 2000)), size(pixels)))
    tag(canvas.io, "image", "/>\n", placement(r)..., "preserveAspectRatio" => "none",
        "style" => "image-rendering:pixelated",
        "xlink:href" => "data:image/png;base64," * base64(with_pixels(png_bytes, sharp)))
end

function svg_bytes(draw::Function, (width, height)::Tuple, view::Tuple)
    io = IOBuffer()
    print(io, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n")
    tag(io, "svg", ">\n", "xmlns" => "http://www.w3.org/2000/svg", "xmlns:xlink" => "http://www.w3.org/1999/xlink",
        "width" => width, "height" => height, "viewBox" => "0 0 $(view[1]) $(view[2])", "stroke-linejoin" => "round")
    with_image(surface -> with_canvas(ruler -> draw(SvgCanvas(io, ruler)), surface), 1, 1)
    print(io, "</svg>\n")
    take!(io)
end

# Lengths for margins, as in `5Plots.mm`, and fonts. A plot's unit is the pixel at 100 to the inch.

module PlotMeasures

export mm, cm, inch, pt, px

struct Length
    pixels::Float64
end

Base.:*(n::Real, unit::Length) = Length(n * unit.pixels)
Base.:*(unit::Length, n::Real) = n * unit
Base.:+(a::Length, b::Length) = Length(a.pixels + b.pixels)
Base.:-(a::Length) = Length(-a.pixels)

const px, inch, pt, mm, cm = Length(1), Length(100), Length(100 / 72), Length(100 / 25.4), Length(100 / 2.54)

end

using .PlotMeasures
const Measures = PlotMeasures

pixels(length::PlotMeasures.Length) = length.pixels
pixels(length::Real) = Float64(length)
pixels((n, unit)::Tuple{Real,Symbol}) = pixels(n * getglobal(PlotMeasures, unit))

struct Font
    family::String
    pointsize::Float64
    halign::Symbol # :left, :hcenter or :right
    valign::Symbol # :top, :vcenter or :bottom
    rotation::Float64
    color::RGBA
end

"A font, from any of: a family, a size in points, an alignment, a rotation in degrees (a float) and a colour."
function font(parts...; family="sans-serif", pointsize=14, halign=:hcenter, valign=:vcenter, rotation=0.0, color=BLACK)
    for part in parts
        if part isa Font
            (; family, pointsize, halign, valign, rotation, color) = part
        elseif part isa Integer
            pointsize = part
        elseif part isa Real
            rotation = part
        elseif part in (:left, :hcenter, :right)
            halign = part
        elseif part in (:top, :vcenter, :bottom)
            valign = part
        elseif part isa AbstractString && named_color(lowercase(part)) === nothing
            family = part
        elseif !(part in (:center, :bold))
            color = part
        end
    end
    Font(family, pointsize, halign, valign, rotation, to_color(color))
end

struct PlotText
    str::String
    font::Font
end

text(label, parts...; options...) = PlotText(string(label), font(parts...; options...))
text(label::PlotText) = label
text(parts::Tuple) = text(parts...)

"A polygon to plot."
struct Shape
    x::Vector{Float64}
    y::Vector{Float64}
end

Shape(corners::AbstractVector) = Shape(first.(corners), last.(corners))

"Strings of TeX, for labels."
module LaTeXStrings

export LaTeXString, latexstring, @L_str

struct LaTeXString <: AbstractString
    s::String
end

"Join the arguments, and put them between dollar signs unless they have some."
function latexstring(parts...)
    text = string(parts...)
    return LaTeXString(occursin(r"(?<![\\%])\$", text) ? text : '$' * text * '$')
end

"TeX with no need to escape backslashes or dollar signs. `%\$x` interpolates."
macro L_str(text::String)
    parts = Any[]
    while (mark = findfirst("%\$", text)) !== nothing
        value, stop = Meta.parseatom(text, last(mark) + 1)
        push!(parts, text[1:prevind(text, first(mark))], esc(value))
        text = text[stop:end]
    end
    return :(latexstring($(parts...), $text))
end

Base.String(x::LaTeXString) = x.s
Base.show(io::IO, x::LaTeXString) = print(io, "L\"", replace(x.s, '"' => "\\\""), '"')
Base.ncodeunits(x::LaTeXString) = ncodeunits(x.s)
Base.codeunit(::LaTeXString) = UInt8
Base.codeunit(x::LaTeXString, i::Integer) = codeunit(x.s, i)
Base.isvalid(x::LaTeXString, i::Integer) = isvalid(x.s, i)
Base.iterate(x::LaTeXString, i::Integer=1) = iterate(x.s, i)

end

# Where a value lines up with the others in its column.

shown_text(io::IO, x) = sprint(show, x; context=IOContext(io, :color => false))

# The widths of `text` up to and with byte `last`, and after it.
widths_around(text::String, last::Int) =
    textwidth(between(text, 1, last + 1)), textwidth(between(text, last + 1, sizeof(text) + 1))

"The columns that `x` takes to the left and to the right of the point where it is aligned."
alignment(io::IO, x) = (0, textwidth(shown_text(io, x)))
alignment(io::IO, x::Number) = (textwidth(shown_text(io, x)), 0)
alignment(io::IO, x::Integer) = (textwidth(shown_text(io, x)), 0)

function alignment(io::IO, x::Real)
    text = shown_text(io, x)
    widths_around(text, something(findfirst(in(".eEfF"), text), sizeof(text) + 1) - 1)
end

function alignment(io::IO, z::Complex)
    text = shown_text(io, z)
    is_joining_sign(i) = text[i] in "+-" && i > 1 && !(text[prevind(text, i)] in "ef")
    widths_around(text, maximum(Iterators.filter(is_joining_sign, eachindex(text)); init=0))
end

function alignment(io::IO, x::Rational)
    text = shown_text(io, x)
    widths_around(text, something(findfirst('/', text), sizeof(text)))
end

function alignment(io::IO, p::Pair)
    width = textwidth(shown_text(io, p))
    shows_as_arrow(io, p) || return (0, width)
    left = textwidth(sprint(show_pair_side, p, 1; context=io)) + (is_compact(io) ? 1 : 2)
    (left, width - left)
end

# How a structured matrix marks the zeros that it does not store.
replace_in_print_matrix(::AbstractVecOrMat, ::Integer, ::Integer, text::AbstractString) = text

function replace_with_centered_mark(text::AbstractString; c::AbstractChar='⋅')
    width = textwidth(text)
    width == 0 ? text : string(' '^(cld(width, 2) - 1), c, ' '^(width - cld(width, 2)))
end

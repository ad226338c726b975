"C's `printf`, for Julia's values."
module Printf

export @printf, @sprintf

include("specs.jl")
include("conversions.jl")

struct Format
    str::String
    pieces::Vector{Union{String,Spec}}
end

Format(text::AbstractString) = Format(text, parse_format(String(text)))

Base.show(io::IO, f::Format) = print(io, "Printf.Format(", repr(f.str), ')')

macro format_str(text)
    Format(text)
end

argument_count(::String) = 0
argument_count(spec::Spec) = 1 + (spec.width == FROM_ARGUMENT) + (spec.precision == FROM_ARGUMENT)

function check_count(f::Format, given::Int)
    wanted = sum(argument_count, f.pieces; init=0)
    wanted == given ||
        throw(ArgumentError("Number of format specifiers and number of provided args differ: $wanted != $given"))
end

# Calls `convert(spec, arguments...)` for each conversion, and keeps the text between them.
function map_pieces(convert, f::Format, args)
    check_count(f, length(args))
    results, used = Any[], 0
    for piece in f.pieces
        count = argument_count(piece)
        push!(results, piece isa String ? piece : convert(piece, args[used+1:used+count]...))
        used += count
    end
    results
end

format(f::Format, args...) = Core.string_concat(map_pieces(formatted, f, args)...)
format(io::IO, f::Format, args...) = print(io, format(f, args...))

# Unless an argument is splatted, each conversion becomes a call of its own, which compiles for its argument's type.
function format_expression(text::String, args::Tuple)
    f, escaped = Format(text), map(esc, args)
    any(arg -> Meta.isexpr(arg, :...), args) && return Expr(:call, format, f, escaped...)
    Expr(:call, Core.string_concat, map_pieces((parts...) -> Expr(:call, formatted, parts...), f, escaped)...)
end

"""
    @printf([io], format, args...)

Prints `args` as the literal `format` says.
"""
macro printf(leading, args...)
    leading isa String && return :(print($(format_expression(leading, args))))
    !isempty(args) && args[1] isa String ||
        throw(ArgumentError("First argument to `@printf` after `io` must be a format string, with no interpolation"))
    :(print($(esc(leading))::IO, $(format_expression(args[1], args[2:end]))))
end

"""
    @sprintf(format, args...)

The text that `@printf` would print.
"""
macro sprintf(text, args...)
    text isa String ||
        throw(ArgumentError("First argument to `@sprintf` must be a format string, with no interpolation"))
    format_expression(text, args)
end

end

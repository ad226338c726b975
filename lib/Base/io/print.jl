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

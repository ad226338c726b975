# Numbers. Inside a container that names its element type (`:typeinfo`), they leave their own type out.

# The type that the enclosing container has announced, apart from `missing` and `nothing`.
function announces(io::IO, ::Type{T}) where {T}
    info = get(io, :typeinfo, Any)
    info isa Type && T <: info <: Union{T,Missing,Nothing}
end

show(io::IO, n::BitSigned) = (write(io, Core.integer_text(n)); nothing)
print(io::IO, n::BitInteger) = (write(io, Core.integer_text(n)); nothing)
show(io::IO, n::BitUnsigned) = print(io, "0x", hex_text(n, 2sizeof(n)))
show(io::IO, b::Bool) = print(io, announces(io, Bool) ? (b ? "1" : "0") : b ? "true" : "false")
print(io::IO, b::Bool) = print(io, b ? "true" : "false")

show(io::IO, x::Float64) = (write(io, Core.float_text(x, is_compact(io), 'e', false)); nothing)
print(io::IO, x::Union{Float16,Float32}) = (write(io, Core.float_text(x, is_compact(io), 'e', false)); nothing)

function show(io::IO, x::Float32)
    is_typed = !is_compact(io) && !announces(io, Float32)
    print(io, Core.float_text(x, is_compact(io), 'f', is_typed), is_typed && !isfinite(x) ? "32" : "")
end

function show(io::IO, x::Float16)
    (is_compact(io) || announces(io, Float16)) && return print(io, x)
    isfinite(x) ? print(io, "Float16(", x, ')') : print(io, x, "16")
end

function show(io::IO, z::Complex)
    re, im = reim(z)
    is_negative = signbit(im) && !isnan(im)
    show(io, re)
    print(io, is_compact(io) ? (is_negative ? "-" : "+") : (is_negative ? " - " : " + "))
    im isa BitSigned ? print(io, uabs(im)) : show(io, is_negative ? -im : im)
    print(io, im isa Integer || (im isa AbstractFloat && isfinite(im)) ? "im" : "*im")
end

show(io::IO, z::Complex{Bool}) = print(io, z == im ? "im" : "Complex($(real(z)),$(imag(z)))")

function show(io::IO, x::Rational)
    show(io, numerator(x))
    isone(denominator(x)) && announces(io, typeof(x)) && return
    print(io, "//")
    show(io, denominator(x))
end

show(io::IO, ::Irrational{name}) where {name} = print(io, name)

function show(io::IO, ::PlainText, x::Irrational{name}) where {name}
    is_compact(io) ? print(io, name) : print(io, name, " = ", first(string(Float64(x)), 15), "...")
end

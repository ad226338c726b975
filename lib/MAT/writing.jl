# Values to elements.

write_header(io::IO) = write(io, rpad(SIGNATURE, HEADER_BYTES - 12), zeros(UInt8, 8), LEVEL_5, "IM")

checked_name(name::AbstractString) =
    occursin(r"^[a-zA-Z][a-zA-Z0-9_]{0,62}$", name) ? name : throw(ArgumentError("$(repr(name)) is not a valid name in MATLAB"))

function write_element(io::IO, code::Int, data::Array)
    sizeof(data) <= typemax(Int32) || throw(ArgumentError("a variable in a level 5 file must be smaller than 2 GiB"))
    write(io, UInt32(code), UInt32(sizeof(data)), data, zeros(UInt8, mod(-sizeof(data), 8)))
end

number_entry(T::Type) = @something number_entry(1, T) throw(ArgumentError("a MAT file cannot hold numbers of type $T"))
write_numbers(io::IO, data::Array) = write_element(io, number_entry(eltype(data))[2], data)
write_text(io::IO, text::AbstractString) = write_numbers(io, Int8.(codeunits(text)))

# `write_body(io)` writes what follows the array's name.
function write_array(write_body::Function, io::IO, name::AbstractString, flags::Integer, dims::Tuple)
    body = IOBuffer()
    write_numbers(body, UInt32[flags, length(dims) == 1 ? IS_VECTOR : 0])
    write_numbers(body, Int32[get(dims, d, 1) for d in 1:max(2, length(dims))])
    write_text(body, name)
    write_body(body)
    write_element(io, MATRIX, take!(body))
    return nothing
end

function write_matrix(io::IO, name::AbstractString, values::AbstractArray{T}) where {T<:Number}
    data = T === Bool ? Array{UInt8}(Array(values)) : Array(values)
    flags = number_entry(real(eltype(data)))[3] | (T === Bool ? IS_LOGICAL : T <: Complex ? IS_COMPLEX : 0)
    write_array(io, name, flags, size(data)) do body
        foreach(part -> write_numbers(body, part), T <: Complex ? (real(vec(data)), imag(vec(data))) : (data,))
    end
end

function write_matrix(io::IO, name::AbstractString, text::AbstractString)
    units = transcode(UInt16, String(text))
    write_array(body -> write_element(body, UTF16, units), io, name, CHAR_CLASS, (1, length(units)))
end

const FIELD_NAME_BYTES = 64

padded_name(name::String) = checked_name(name) * "\0"^(FIELD_NAME_BYTES - length(name))

function write_matrix(io::IO, name::AbstractString, fields::Union{AbstractDict,NamedTuple})
    write_array(io, name, STRUCT_CLASS, ()) do body
        write(body, UInt16(number_entry(Int32)[2]), UInt16(4), Int32(FIELD_NAME_BYTES)) # readers expect the short form here
        write_text(body, join(padded_name(string(key)) for key in keys(fields)))
        foreach(value -> write_matrix(body, "", value), values(fields))
    end
end

write_matrix(io::IO, name::AbstractString, cells::AbstractArray) =
    write_array(body -> foreach(cell -> write_matrix(body, "", cell), cells), io, name, CELL_CLASS, size(cells))
write_matrix(io::IO, name::AbstractString, x::Number) = write_matrix(io, name, fill(x))
write_matrix(::IO, ::AbstractString, x) = throw(ArgumentError("a MAT file cannot hold a value of type $(typeof(x))"))

# Elements to values. As in MAT.jl, a 1×1 array is read as its element, and a struct as a dictionary.

# Gives an element's code and data. One of up to four bytes may be packed into a single word with its code and length.
function read_element(io::IO)
    word = read(io, UInt32)
    is_short = word >> 16 != 0
    code, count = is_short ? (word & 0xffff, word >> 16) : (word, read(io, UInt32))
    count <= bytesavailable(io) || throw(ArgumentError("the MAT file is cut short"))
    data = read(io, Int(count))
    code == COMPRESSED || read(io, mod(-Int(count), is_short ? 4 : 8))
    return Int(code), data
end

function read_numbers(io::IO)
    code, data = read_element(io)
    code in (UTF8, UTF16) && return code == UTF8 ? transcode(UInt16, data) : collect(reinterpret(UInt16, data))
    entry = @something number_entry(2, code) throw(ArgumentError("the MAT file has an element of the unknown type $code"))
    return collect(reinterpret(entry[1], data))
end

const Z_BUF_ERROR = -5

function inflated(packed::Vector{UInt8}, room::Int=4length(packed))
    data, count = Vector{UInt8}(undef, room), Ref{Culong}(room)
    status = ccall((:uncompress, "libz.so.1"), Cint, (Ptr{UInt8}, Ref{Culong}, Ptr{UInt8}, Culong), data, count, packed, length(packed))
    status == Z_BUF_ERROR && room < typemax(UInt32) && return inflated(packed, 4room)
    status == 0 || throw(ArgumentError("the MAT file has damaged compressed data"))
    return resize!(data, count[])
end

function read_struct(io::IO, is_ours::Bool)
    width = only(read_numbers(io))
    names = [rstrip(String(collect(name)), '\0') for name in Iterators.partition(read_element(io)[2], width)]
    return Dict{String,Any}(name => read_variable(io, is_ours).second for name in names)
end

function read_value(io::IO, flags::UInt32, dims::Tuple, is_ours::Bool)
    class = flags & 0xff
    class == CELL_CLASS && return reshape(Any[read_variable(io, is_ours).second for _ in 1:prod(dims)], dims)
    class == STRUCT_CLASS && prod(dims) == 1 && return read_struct(io, is_ours)
    class == CHAR_CLASS && dims[1] <= 1 && return transcode(String, UInt16.(read_numbers(io)))
    entry = @something number_entry(3, class) throw(
        ArgumentError("Kiln's MAT does not read sparse arrays, objects, or arrays of structs or strings"))
    T = flags & IS_LOGICAL != 0 ? Bool : entry[1]
    values = Vector{T}(read_numbers(io)) # a file may store them in a narrower type
    flags & IS_COMPLEX != 0 && (values = complex.(values, Vector{T}(read_numbers(io))))
    return dims == (1, 1) ? values[1] : reshape(values, dims)
end

function read_variable(io::IO, is_ours::Bool)
    code, data = read_element(io)
    code == COMPRESSED && return read_variable(IOBuffer(inflated(data)), is_ours)
    code == MATRIX || throw(ArgumentError("the MAT file has an element of type $code where a variable should be"))
    isempty(data) && return "" => zeros(0, 0)
    body = IOBuffer(data)
    (flags, mark), dims, name = read_numbers(body), Tuple(Int.(read_numbers(body))), String(read_element(body)[2])
    return name => read_value(body, UInt32(flags), is_ours && mark == IS_VECTOR ? (prod(dims),) : dims, is_ours)
end

"A dictionary of a file's variables."
function matread(path::AbstractString)
    io = IOBuffer(read(path))
    header = read(io, HEADER_BYTES)
    length(header) == HEADER_BYTES && header[end-3:end] == [0x00, 0x01, b"IM"...] ||
        throw(ArgumentError("$path is not a little-endian level 5 MAT file. Kiln does not read version 7.3: save it with `-v7`"))
    variables, is_ours = Dict{String,Any}(), startswith(String(header), SIGNATURE)
    while !eof(io)
        push!(variables, read_variable(io, is_ours))
    end
    return variables
end

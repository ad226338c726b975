"""
MATLAB's level 5 files, which MATLAB, Octave, SciPy and MAT.jl all read: numeric and logical arrays, strings, cell arrays
and structs. Version 7.3 files, which are HDF5, are refused.
"""
module MAT

export matopen, matread, matwrite

# A file is a header and a list of elements: a type code, a length in bytes, and data padded to eight bytes.
const HEADER_BYTES, LEVEL_5 = 128, 0x0100
const MATRIX, COMPRESSED, UTF8, UTF16 = 14, 15, 16, 17
const CELL_CLASS, STRUCT_CLASS, CHAR_CLASS = 1, 2, 4
const IS_LOGICAL, IS_COMPLEX = 0x0200, 0x0800

# MATLAB has no vectors. This mark, in a word that only sparse arrays use, lets one come back as it was written.
# It counts only in Kiln's own files, since Octave puts a 1 there for every array.
const IS_VECTOR = 1
const SIGNATURE = "MATLAB 5.0 MAT-file, written by Kiln"

# Each number type, with its code as an element and its class as an array.
const NUMBERS = ((Int8, 1, 8), (UInt8, 2, 9), (Int16, 3, 10), (UInt16, 4, 11), (Int32, 5, 12), (UInt32, 6, 13),
                 (Float32, 7, 7), (Float64, 9, 6), (Int64, 12, 14), (UInt64, 13, 15))

number_entry(field::Int, value) = get(NUMBERS, something(findfirst(entry -> entry[field] == value, NUMBERS), 0), nothing)

include("writing.jl")
include("reading.jl")

struct MatFile
    stream::IOStream
    variables::Dict{String,Any} # those that were there when it was opened
end

"Open a file to read (`\"r\"`) or to write afresh (`\"w\"`). Nothing is compressed when it is written."
function matopen(path::AbstractString, mode::AbstractString="r"; compress::Bool=false)
    mode in ("r", "w") || throw(ArgumentError("Kiln's MAT opens a file with \"r\" or \"w\", not $(repr(mode))"))
    variables = mode == "r" ? matread(path) : Dict{String,Any}()
    file = MatFile(open(path, mode), variables)
    mode == "w" && write_header(file.stream)
    return file
end

function matopen(f::Function, args...; options...)
    file = matopen(args...; options...)
    try
        return f(file)
    finally
        close(file)
    end
end

Base.close(file::MatFile) = close(file.stream)
Base.keys(file::MatFile) = keys(file.variables)
Base.haskey(file::MatFile, name::AbstractString) = haskey(file.variables, name)
Base.read(file::MatFile) = file.variables
Base.read(file::MatFile, name::AbstractString) = file.variables[name]
Base.write(file::MatFile, name::AbstractString, value) = write_matrix(file.stream, checked_name(name), value)

"Write a dictionary of variables."
function matwrite(path::AbstractString, variables::AbstractDict; compress::Bool=false)
    io = IOBuffer() # filled first, so that a failure leaves an earlier file as it was
    write_header(io)
    foreach(((name, value),) -> write_matrix(io, checked_name(string(name)), value), variables)
    write(path, take!(io))
    return nothing
end

end

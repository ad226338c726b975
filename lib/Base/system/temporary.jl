# Temporary files and folders.

function tempdir()
    for name in ("TMPDIR", "TMP", "TEMP", "TEMPDIR")
        path = get(ENV, name, "")
        isempty(path) || return path == "/" ? path : String(rstrip(path, '/'))
    end
    "/tmp"
end

function remove_at_exit(path::String)
    whole = abspath(path)
    atexit(() -> rm(whole; force=true, recursive=true))
end

const NAME_LETTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

# The letters come from the system, since a program's seed must not make two runs collide.
function tempname(parent::AbstractString=tempdir(); suffix::AbstractString="", cleanup::Bool=true)
    isdir(parent) || throw(ArgumentError("$(repr(parent)) is not a directory"))
    noise = zeros(UInt8, 10)
    systemerror("getentropy", ccall(:getentropy, Cint, (Ptr{UInt8}, Csize_t), noise, length(noise)) != 0)
    path = joinpath(parent, "jl_" * NAME_LETTERS[[mod1(Int(byte), sizeof(NAME_LETTERS)) for byte in noise]] * suffix)
    cleanup && remove_at_exit(path)
    path
end

name_template(parent::AbstractString, prefix::AbstractString) = Vector{UInt8}(joinpath(parent, prefix * "XXXXXX\0"))

function mktemp(parent::AbstractString=tempdir(); cleanup::Bool=true)
    template = name_template(parent, "jl_")
    number = ccall(:mkostemp, Cint, (Ptr{UInt8}, Cint), template, O_CLOEXEC)
    check_call(number, "mktemp", parent)
    path = String(template[1:end-1])
    cleanup && remove_at_exit(path)
    path, open_descriptor(number, "<file $path>", true, true)
end

function mktempdir(parent::AbstractString=tempdir(); prefix::AbstractString="jl_", cleanup::Bool=true)
    template = name_template(parent, prefix)
    check_call(ccall(:mkdtemp, Ptr{UInt8}, (Ptr{UInt8},), template) == C_NULL ? -1 : 0, "mktempdir", parent)
    path = String(template[1:end-1])
    cleanup && remove_at_exit(path)
    path
end

function mktemp(f::Function, parent::AbstractString=tempdir())
    path, io = mktemp(parent; cleanup=false)
    try
        f(path, io)
    finally
        close(io)
        rm(path; force=true)
    end
end

function mktempdir(f::Function, parent::AbstractString=tempdir(); prefix::AbstractString="jl_")
    path = mktempdir(parent; prefix, cleanup=false)
    try
        f(path)
    finally
        rm(path; force=true, recursive=true)
    end
end

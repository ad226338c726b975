# Paths, as text.

isabspath(path::AbstractString) = startswith(path, '/')
isdirpath(path::AbstractString) = basename(path) in ("", ".", "..")
splitdrive(path::AbstractString) = ("", String(path))
dirname(path::AbstractString) = splitdir(path)[1]
basename(path::AbstractString) = splitdir(path)[2]

function splitdir(path::AbstractString)
    slash = findlast('/', path)
    slash === nothing && return "", String(path)
    folder = rstrip(SubString(path, 1, slash), '/')
    isempty(folder) ? "/" : String(folder), String(SubString(path, slash + 1))
end

function splitext(path::AbstractString)
    name = basename(path)
    dot = findlast('.', name)
    extension = dot === nothing || dot == 1 ? "" : name[dot:end]
    String(chopsuffix(path, extension)), extension
end

function splitpath(path::AbstractString)
    parts = String[part for part in eachsplit(path, '/'; keepempty=false)]
    isabspath(path) ? pushfirst!(parts, "/") : isempty(parts) ? [""] : parts
end

function joinpath(path::AbstractString, parts::AbstractString...)
    joined = String(path)
    for part in parts
        joined = isabspath(part) ? String(part) : isempty(joined) || endswith(joined, '/') ? joined * part :
                 joined * '/' * part
    end
    joined
end

function joinpath(parts::Union{Tuple,AbstractVector})
    isempty(parts) ? throw(ArgumentError("collection of paths must be non-empty")) : joinpath(parts...)
end

function normpath(path::AbstractString)
    parts = String[]
    for part in eachsplit(path, '/'; keepempty=false)
        if part == ".." && !isempty(parts) && parts[end] != ".."
            pop!(parts)
        elseif part != "." && !(part == ".." && isabspath(path))
            push!(parts, part)
        end
    end
    isempty(parts) && return isabspath(path) ? "/" : "."
    string(isabspath(path) ? "/" : "", join(parts, '/'), isdirpath(path) && parts[end] != ".." ? "/" : "")
end

normpath(path::AbstractString, parts::AbstractString...) = normpath(joinpath(path, parts...))
abspath(path::AbstractString) = normpath(isabspath(path) ? path : joinpath(pwd(), path))
abspath(path::AbstractString, parts::AbstractString...) = abspath(joinpath(path, parts...))

function relpath(path::AbstractString, start::AbstractString=".")
    isempty(path) && throw(ArgumentError("`path` must be non-empty"))
    isempty(start) && throw(ArgumentError("`startpath` must be non-empty"))
    to, from = splitpath(abspath(path)), splitpath(abspath(start))
    shared = something(findfirst(splat(!=), collect(zip(to, from))), min(length(to), length(from)) + 1) - 1
    steps = [fill("..", length(from) - shared); to[shared+1:end]]
    isempty(steps) ? "." : join(steps, '/')
end

# The text of a C string that the caller must free.
function take_c_string(p::Ptr{UInt8})
    text = unsafe_string(p)
    Libc.free(p)
    text
end

function realpath(path::AbstractString)
    resolved = ccall(:realpath, Ptr{UInt8}, (Cstring, Ptr{UInt8}), path, C_NULL)
    check_call(resolved == C_NULL ? -1 : 0, "realpath", path)
    take_c_string(resolved)
end

# Where `struct passwd` has the home folder, counted in pointers.
const PASSWD_HOME = 5

function homedir()
    get(ENV, "HOME") do
        entry = ccall(:getpwuid, Ptr{Ptr{UInt8}}, (Cuint,), Libc.getuid())
        entry == C_NULL ? error("this user has no home folder; set HOME") :
        unsafe_string(unsafe_load(entry, PASSWD_HOME))
    end
end

function expanduser(path::AbstractString)
    startswith(path, '~') || return path
    path == "~" || startswith(path, "~/") || throw(ArgumentError("~user tilde expansion not yet implemented"))
    homedir() * SubString(path, 2)
end

function contractuser(path::AbstractString)
    home = homedir()
    path == home || startswith(path, home * '/') ? '~' * chopprefix(path, home) : path
end

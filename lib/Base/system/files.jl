# Making, listing, moving and removing files and folders.

function pwd()
    path = ccall(:getcwd, Ptr{UInt8}, (Ptr{UInt8}, Csize_t), C_NULL, 0)
    check_call(path == C_NULL ? -1 : 0, "pwd")
    take_c_string(path)
end

cd(path::AbstractString=homedir()) = check_call(ccall(:chdir, Cint, (Cstring,), path), "cd", path)

function cd(f::Function, path::AbstractString=homedir())
    previous = pwd()
    cd(path)
    try
        f()
    finally
        cd(previous)
    end
end

function mkdir(path::AbstractString; mode::Integer=0o777)
    ccall(:mkdir, Cint, (Cstring, Cuint), path, mode) == 0 && return path
    code = Libc.errno()
    throw(io_error("mkdir($(repr(path)); mode=0o$(string(mode; base=8)))", code))
end

function mkpath(path::AbstractString; mode::Integer=0o777)
    folder = isempty(basename(path)) ? dirname(path) : path
    (isempty(folder) || isdir(folder)) && return path
    mkpath(dirname(folder); mode)
    # Another process may get there first.
    ccall(:mkdir, Cint, (Cstring, Cuint), folder, mode) == 0 || isdir(folder) || mkdir(folder; mode)
    path
end

const DIRENT_NAME_OFFSET = 19

function readdir(path::AbstractString; join::Bool=false, sort::Bool=true)
    folder = ccall(:opendir, Ptr{Cvoid}, (Cstring,), path)
    check_call(folder == C_NULL ? -1 : 0, "readdir", path)
    names = String[]
    while (entry = ccall(:readdir, Ptr{UInt8}, (Ptr{Cvoid},), folder)) != C_NULL
        name = unsafe_string(entry + DIRENT_NAME_OFFSET)
        name in (".", "..") || push!(names, join ? joinpath(path, name) : name)
    end
    ccall(:closedir, Cint, (Ptr{Cvoid},), folder)
    sort ? sort!(names) : names
end

readdir(; join::Bool=false, sort::Bool=true) = readdir(join ? pwd() : "."; join, sort)

function walkdir(root::AbstractString=pwd(); topdown::Bool=true, follow_symlinks::Bool=false, onerror=throw)
    names = try
        readdir(root)
    catch e
        e isa IOError ? onerror(e) : rethrow()
        return Tuple{String,Vector{String},Vector{String}}[]
    end
    is_folder(name) = isdir((follow_symlinks ? stat : lstat)(root, name))
    folders = filter(is_folder, names)
    here = [(String(root), folders, filter(!is_folder, names))]
    # Lazily, so that the caller can prune `folders`.
    below = Iterators.flatten(walkdir(joinpath(root, name); topdown, follow_symlinks, onerror) for name in folders)
    Iterators.flatten(topdown ? (here, below) : (below, here))
end

function rm(path::AbstractString; force::Bool=false, recursive::Bool=false)
    st = lstat(path)
    force && !ispath(st) && return nothing
    isdir(st) || return check_call(ccall(:unlink, Cint, (Cstring,), path), "unlink", path)
    recursive && foreach(inner -> rm(inner; force, recursive), readdir(path; join=true))
    check_call(ccall(:rmdir, Cint, (Cstring,), path), "rm", path)
end

# Removes what is at `to`, but only once it is clear that `from` can take its place.
function make_way(from::AbstractString, to::AbstractString, force::Bool, action::String)
    ispath(lstat(from)) || throw(io_error("open($(repr(from)))", Libc.ENOENT))
    ispath(lstat(to)) || return
    force || throw(ArgumentError("'$to' exists. `force=true` is required to remove '$to' before $action."))
    samefile(from, to) && throw(ArgumentError("'$from' and '$to' refer to the same file or folder"))
    isdir(lstat(to)) && startswith(realpath(from), realpath(to) * '/') &&
        throw(ArgumentError("'$from' is inside '$to'"))
    rm(to; recursive=true)
end

function cp(from::AbstractString, to::AbstractString; force::Bool=false, follow_symlinks::Bool=false)
    make_way(from, to, force, "copying")
    if islink(from) && !follow_symlinks
        symlink(readlink(from), to)
    elseif isdir(from)
        names = readdir(from)
        mkdir(to)
        foreach(name -> cp(joinpath(from, name), joinpath(to, name); follow_symlinks), names)
    else
        open(source -> write(to, source), from)
        chmod(to, filemode(from) & 0o7777)
    end
    to
end

function mv(from::AbstractString, to::AbstractString; force::Bool=false)
    make_way(from, to, force, "moving")
    status = ccall(:rename, Cint, (Cstring, Cstring), from, to)
    status < 0 && Libc.errno() == Libc.EXDEV ? (cp(from, to); rm(from; recursive=true)) :
    check_call(status, "rename", from, to)
    to
end

function touch(path::AbstractString)
    ispath(path) || close(open(path, "a"))
    check_call(ccall(:utime, Cint, (Cstring, Ptr{Cvoid}), path, C_NULL), "touch", path)
    path
end

function chmod(path::AbstractString, mode::Integer; recursive::Bool=false)
    check_call(ccall(:chmod, Cint, (Cstring, Cuint), path, mode), "chmod", path)
    recursive && isdir(path) &&
        foreach(inner -> islink(inner) || chmod(inner, mode; recursive), readdir(path; join=true))
    path
end

function chown(path::AbstractString, owner::Integer, group::Integer=-1)
    check_call(ccall(:chown, Cint, (Cstring, Cint, Cint), path, owner, group), "chown", path)
    path
end

symlink(target::AbstractString, link::AbstractString) =
    check_call(ccall(:symlink, Cint, (Cstring, Cstring), target, link), "symlink", target, link)
hardlink(target::AbstractString, link::AbstractString) =
    check_call(ccall(:link, Cint, (Cstring, Cstring), target, link), "hardlink", target, link)

const PATH_MAX = 4096

function readlink(path::AbstractString)
    target = Vector{UInt8}(undef, PATH_MAX)
    n = ccall(:readlink, Cssize_t, (Cstring, Ptr{UInt8}, Csize_t), path, target, PATH_MAX)
    check_call(n, "readlink", path)
    String(resize!(target, n))
end

"Opening shared libraries, and finding their symbols."
module Libdl

export dlopen, dlopen_e, dlsym, dlsym_e, dlclose, dlpath, dlext, find_library,
    RTLD_LAZY, RTLD_NOW, RTLD_NOLOAD, RTLD_DEEPBIND, RTLD_GLOBAL, RTLD_LOCAL, RTLD_NODELETE

const dlext = "so"

# As <dlfcn.h> has them on Linux.
const RTLD_LOCAL = 0x00000000
const RTLD_LAZY = 0x00000001
const RTLD_NOW = 0x00000002
const RTLD_NOLOAD = 0x00000004
const RTLD_DEEPBIND = 0x00000008
const RTLD_GLOBAL = 0x00000100
const RTLD_NODELETE = 0x00001000
const RTLD_DI_LINKMAP = 2

const Name = Union{AbstractString,Symbol}

function last_error()
    message = ccall(:dlerror, Ptr{UInt8}, ())
    return message == C_NULL ? "it is not loaded" : unsafe_string(message)
end

"""
    dlopen(name, flags=RTLD_LAZY; throw_error=true)

A handle to a shared library, whose `.so` may be left out. Without `throw_error`, failure gives `nothing`.
"""
function dlopen(name::Name, flags::Integer=RTLD_LAZY; throw_error::Bool=true)
    flags & RTLD_NOW == 0 && (flags |= RTLD_LAZY)
    Core.foreign_address(:dlerror)  # finding it later would clear the message
    handle = ccall((:library_open, :kiln), Ptr{Cvoid}, (Cstring, Cint), String(name), flags)
    handle == C_NULL || return handle
    return throw_error ? error("could not load library \"$name\"\n", last_error()) : nothing
end

function dlopen(f::Function, name::Name, flags::Integer=RTLD_LAZY; throw_error::Bool=true)
    handle = dlopen(name, flags; throw_error)
    try
        return f(handle)
    finally
        dlclose(handle)
    end
end

"""
    dlsym(handle, name; throw_error=true)

The address of a library's symbol. Without `throw_error`, a missing one gives `nothing`.
"""
function dlsym(handle::Ptr, name::Name; throw_error::Bool=true)
    handle == C_NULL && throw(ArgumentError("NULL library handle"))
    address = ccall(:dlsym, Ptr{Cvoid}, (Ptr{Cvoid}, Cstring), handle, String(name))
    address == C_NULL || return address
    return throw_error ? error("could not load symbol \"$name\"") : nothing
end

dlopen_e(name::Name, flags::Integer=RTLD_LAZY) = something(dlopen(name, flags; throw_error=false), C_NULL)
dlsym_e(handle::Ptr, name::Name) = something(dlsym(handle, name; throw_error=false), C_NULL)

dlclose(handle::Ptr) = handle != C_NULL && ccall(:dlclose, Cint, (Ptr{Cvoid},), handle) == 0
dlclose(::Nothing) = false

"The file that a library was loaded from."
function dlpath(handle::Ptr)
    link_map = Ref{Ptr{Ptr{UInt8}}}()
    ccall(:dlinfo, Cint, (Ptr{Cvoid}, Cint, Ptr{Cvoid}), handle, RTLD_DI_LINKMAP, link_map) == 0 || error(last_error())
    return unsafe_string(unsafe_load(link_map[], 2))  # l_name follows l_addr
end
dlpath(name::Name) = dlopen(dlpath, name)

"The first of `names` that can be opened, in one of `folders` or on the system's path; `\"\"` if none can."
function find_library(names, folders=String[])
    for name in (names isa Name ? (names,) : names), folder in (folders..., "")
        path = joinpath(folder, String(name))
        dlclose(dlopen(path; throw_error=false)) && return path
    end
    return ""
end

end

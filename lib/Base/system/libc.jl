# Thin wrappers of the C library.

module Libc

export errno, strerror, malloc, calloc, realloc, free, memcpy, memmove, memset, getpid, gethostname, strftime, time
export TmStruct, flush_cstdio, systemsleep

errno_pointer() = ccall(:__errno_location, Ptr{Cint}, ())
errno() = unsafe_load(errno_pointer())
errno(code::Integer) = (unsafe_store!(errno_pointer(), code); nothing)
strerror(code::Integer=errno()) = unsafe_string(ccall(:strerror, Cstring, (Cint,), code))

const EPERM, ENOENT, EINTR, EACCES, EEXIST, EXDEV, ENOTDIR, EISDIR, EINVAL,
    ERANGE = map(Int32, (1, 2, 4, 13, 17, 18, 20, 21, 22, 34))

malloc(size::Integer) = ccall(:malloc, Ptr{Cvoid}, (Csize_t,), size)
calloc(count::Integer, size::Integer) = ccall(:calloc, Ptr{Cvoid}, (Csize_t, Csize_t), count, size)
realloc(p::Ptr, size::Integer) = ccall(:realloc, Ptr{Cvoid}, (Ptr{Cvoid}, Csize_t), p, size)
free(p::Union{Ptr,Cstring}) = ccall(:free, Cvoid, (Ptr{Cvoid},), p)
memcpy(to::Ptr, from::Ptr, n::Integer) = ccall(:memcpy, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, n)
memmove(to::Ptr, from::Ptr, n::Integer) = ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, n)
memset(to::Ptr, byte::Integer, n::Integer) = ccall(:memset, Ptr{Cvoid}, (Ptr{Cvoid}, Cint, Csize_t), to, byte, n)

flush_cstdio() = (ccall(:fflush, Cint, (Ptr{Cvoid},), C_NULL); nothing)
systemsleep(seconds::Real) = ccall(:usleep, Cint, (Cuint,), round(Cuint, seconds * 1e6))
getpid() = ccall(:getpid, Cint, ())
getuid() = ccall(:getuid, Cuint, ())

function gethostname()
    name = zeros(UInt8, 256)
    systemerror("gethostname", ccall(:gethostname, Cint, (Ptr{UInt8}, Csize_t), name, length(name) - 1) != 0)
    GC.@preserve name unsafe_string(pointer(name))
end

"Seconds since 1970."
time() = Core.clock_nanoseconds(true) / 1e9

"C's `struct tm`."
mutable struct TmStruct
    sec::Int32
    min::Int32
    hour::Int32
    mday::Int32
    month::Int32
    year::Int32
    wday::Int32
    yday::Int32
    isdst::Int32
    gmtoff::Clong
    zone::Ptr{UInt8}
end

TmStruct(sec, min, hour, mday, month, year, wday, yday, isdst) =
    TmStruct(sec, min, hour, mday, month, year, wday, yday, isdst, 0, C_NULL)
TmStruct() = TmStruct(0, 0, 0, 0, 0, 0, 0, 0, 0)
Base.unsafe_convert(::Type{Ptr{TmStruct}}, tm::TmStruct) = Ptr{TmStruct}(pointer_from_objref(tm))

function TmStruct(seconds::Real)
    tm = TmStruct()
    ccall(:localtime_r, Ptr{Cvoid}, (Ref{Clong}, Ptr{TmStruct}), floor(Clong, seconds), tm)
    tm
end

time(tm::TmStruct) = Float64(ccall(:mktime, Clong, (Ptr{TmStruct},), tm))
strftime(when) = strftime("%c", when)
strftime(format::AbstractString, seconds::Real) = strftime(format, TmStruct(seconds))

function strftime(format::AbstractString, tm::TmStruct)
    text = Vector{UInt8}(undef, 128 + 32sizeof(format))
    n = ccall(:strftime, Csize_t, (Ptr{UInt8}, Csize_t, Cstring, Ptr{TmStruct}), text, length(text), format, tm)
    String(resize!(text, n))
end

end

import .Libc: getpid, gethostname, time

"Nanoseconds since some fixed moment."
time_ns() = Core.clock_nanoseconds(false) % UInt64

struct IOError <: Exception
    msg::String
    code::Int32
end

showerror(io::IO, e::IOError) = print(io, "IOError: ", e.msg)

const ERROR_NAMES = "EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT ENOTBLK \
    EBUSY EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE EROFS EMLINK \
    EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP"

function io_error(action::AbstractString, code::Integer)
    reason = code == Libc.EEXIST ? "file already exists" : lowercasefirst(Libc.strerror(code))
    IOError("$action: $reason ($(get(split(ERROR_NAMES), code, "error $code")))", -code)
end

# Throws if a C call on these paths gave a negative status.
function check_call(status::Integer, name::String, paths::AbstractString...)
    status >= 0 && return nothing
    code = Libc.errno()
    throw(io_error("$name($(join(map(repr, paths), ", ")))", code))
end

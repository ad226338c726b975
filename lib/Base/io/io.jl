# Streams: the protocol, buffers, files and the standard streams.

include("protocol.jl")
include("lines.jl")
include("buffer.jl")
include("files.jl")
include("context.jl")
include("print.jl")
include("terminal.jl")

export IOBuffer, PipeBuffer, IOStream, IOContext, SystemError, RawFD, stdin, stdout, stderr, devnull
export open, close, closewrite, isopen, flush, eof, peek, position, seek, seekstart, seekend, skip, truncate, fd, fdio
export mark, unmark, reset, ismarked, isreadable, iswritable, isreadonly, bytesavailable, readavailable, take!
export read, read!, readbytes!, readchomp, readeach, readline, readlines, readuntil, eachline, countlines, skipchars
export copyline, copyuntil, write, unsafe_read, unsafe_write, ntoh, hton, ltoh, htol, ENDIAN_BOM, systemerror
export print, println, printstyled, sprint, repr, show, displaysize, lock, unlock

# Pipes, and redirecting the standard streams.

struct Pipe <: AbstractPipe
    in::IOStream  # the end to write to
    out::IOStream # the end to read from
end

const F_DUPFD_CLOEXEC, F_SETPIPE_SZ = 1030, 1031
const ROOMY_PIPE = 1 << 20

function Pipe()
    ends = Cint[0, 0]
    check_call(ccall(:pipe2, Cint, (Ptr{Cint}, Cint), ends, O_CLOEXEC), "pipe")
    # Streams block the process, so a program that reads its own output afterwards needs all the room it can get.
    ccall(:fcntl, Cint, (Cint, Cint, Cint...), ends[2], F_SETPIPE_SZ, ROOMY_PIPE)
    Pipe(open_descriptor(ends[2], "<pipe>", false, true), open_descriptor(ends[1], "<pipe>", true, false))
end

pipe_writer(pipe::Pipe) = pipe.in
pipe_reader(pipe::Pipe) = (flush(pipe.in); pipe.out)
closewrite(pipe::Pipe) = close(pipe.in)
iterate(pipe::Pipe, state::Int=1) = iterate((pipe.out, pipe.in), state)

struct RedirectStdStream <: Function
    number::Int
    name::Symbol
end

const redirect_stdin = RedirectStdStream(0, :stdin)
const redirect_stdout = RedirectStdStream(1, :stdout)
const redirect_stderr = RedirectStdStream(2, :stderr)

# The file that stands for `io` as standard stream `number`.
standard_file(io::CStream, ::Int) = io
standard_file(::DevNull, number::Int) = open("/dev/null", number == 0 ? "r" : "w")
standard_file(io::AbstractPipe, number::Int) = standard_file(number == 0 ? pipe_reader(io) : pipe_writer(io), number)

# A copy of a descriptor, clear of the standard ones, that a child process does not inherit.
function spare_descriptor(number::Integer)
    copy = ccall(:fcntl, Cint, (Cint, Cint, Cint...), number, F_DUPFD_CLOEXEC, 3)
    check_call(copy, "dup")
    copy
end

# Moves a standard stream to a copy of its descriptor, so that it still reaches the same place after a redirection.
function set_aside(stream::StandardStream)
    stream.file == stream.number || return
    copy = spare_descriptor(stream.number)
    stream.file = Int(ccall(:fdopen, Ptr{Cvoid}, (Cint, Cstring), copy, stream.number == 0 ? "r" : "w"))
end

function take_back(stream::StandardStream)
    ccall(:fclose, Cint, (Ptr{Cvoid},), stream)
    stream.file = stream.number
end

# The descriptor is redirected too, for the sake of kernels, C code and child processes.
function (redirect::RedirectStdStream)(io::Union{CStream,DevNull,AbstractPipe})
    original, file = STANDARD_STREAMS[redirect.number+1], standard_file(io, redirect.number)
    Libc.flush_cstdio()
    set_aside(original)
    GC.@preserve file check_call(ccall(:dup2, Cint, (Cint, Cint), descriptor(file), redirect.number), "dup2")
    file === original && take_back(original)
    setglobal!(Base, redirect.name, io isa Pipe ? file : io)
    io
end

(redirect::RedirectStdStream)() = redirect(Pipe())

function (redirect::RedirectStdStream)(f::Function, io::IO)
    previous = getglobal(Base, redirect.name)
    redirect(io)
    try
        f()
    finally
        redirect(previous)
    end
end

with_redirection(f, ::RedirectStdStream, ::Nothing) = f()
with_redirection(f, redirect::RedirectStdStream, io::IO) = redirect(f, io)
with_redirection(f, redirect::RedirectStdStream, path::AbstractString) =
    open(io -> redirect(f, io), path, redirect.number == 0 ? "r" : "w")

function redirect_stdio(f; stdin=nothing, stdout=nothing, stderr=nothing)
    shares_file = stdout isa AbstractString && stdout == stderr
    with_redirection(redirect_stdin, stdin) do
        with_redirection(() -> with_redirection(f, redirect_stderr, shares_file ? Base.stdout : stderr),
                         redirect_stdout, stdout)
    end
end

function redirect_stdio(; stdin=nothing, stdout=nothing, stderr=nothing)
    for (redirect, io) in ((redirect_stdin, stdin), (redirect_stdout, stdout), (redirect_stderr, stderr))
        io === nothing || redirect(io)
    end
end

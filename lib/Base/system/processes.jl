# Running commands.

mutable struct Process <: AbstractPipe
    const cmd::Cmd
    const pid::Int32
    exitcode::Int
    termsignal::Int
    is_running::Bool
    in::IO
    out::IO
    const copies::Vector{Pair{IOStream,IO}} # output to hand on when it ends
end

mutable struct ProcessChain <: AbstractPipe
    const processes::Vector{Process}
    in::IO
    out::IO
end

const Running = Union{Process,ProcessChain}

pipe_reader(p::Running) = (flush(p.in); p.out)
pipe_writer(p::Running) = p.in
closewrite(p::Running) = close(p.in)
processes(p::Process) = [p]
processes(chain::ProcessChain) = chain.processes
getpid(p::Process) = p.pid

struct ProcessFailedException <: Exception
    procs::Vector{Process}
end

function show(io::IO, p::Process)
    state = process_running(p) ? "ProcessRunning" : p.termsignal > 0 ? "ProcessSignaled($(p.termsignal))" :
            "ProcessExited($(p.exitcode))"
    print(io, "Process(", p.cmd, ", ", state, ')')
end

function showerror(io::IO, e::ProcessFailedException)
    print(io, length(e.procs) == 1 ? "failed process: " : "failed processes:\n  ")
    join(io, ("$p [$(p.exitcode)]" for p in e.procs), "\n  ")
end

# More than `posix_spawn_file_actions_t` takes.
const FILE_ACTIONS_SIZE = 256

c_strings(texts::Vector{String}) = push!(Ptr{UInt8}[pointer(unsafe_convert(Cstring, text)) for text in texts], C_NULL)

function start_process(cmd::Cmd, streams::NTuple{3,CStream})
    isempty(cmd.exec) && throw(ArgumentError("cannot spawn empty command"))
    Libc.flush_cstdio()
    actions, pid = zeros(UInt8, FILE_ACTIONS_SIZE), Ref{Cint}(0)
    ccall(:posix_spawn_file_actions_init, Cint, (Ptr{UInt8},), actions)
    # From copies, since the child's 1 may have to become what its 2 was before that was replaced, or the reverse.
    copies = map(stream -> spare_descriptor(descriptor(stream)), streams)
    for number in 0:2
        ccall(:posix_spawn_file_actions_adddup2, Cint, (Ptr{UInt8}, Cint, Cint), actions, copies[number+1], number)
    end
    isempty(cmd.dir) || ccall(:posix_spawn_file_actions_addchdir_np, Cint, (Ptr{UInt8}, Cstring), actions, cmd.dir)
    env = cmd.env === nothing ? environment_block() : c_strings(cmd.env)
    code = GC.@preserve cmd streams ccall(:posix_spawnp, Cint,
                                          (Ref{Cint}, Cstring, Ptr{UInt8}, Ptr{Cvoid}, Ptr{Cvoid}, Ptr{Cvoid}), pid,
                                          cmd.exec[1], actions, C_NULL, c_strings(cmd.exec), env)
    ccall(:posix_spawn_file_actions_destroy, Cint, (Ptr{UInt8},), actions)
    foreach(number -> ccall(:close, Cint, (Cint,), number), copies)
    code == 0 || throw(io_error("could not spawn $cmd", code))
    Process(cmd, pid[], typemin(Int), 0, true, devnull, devnull, Pair{IOStream,IO}[])
end

# Each `start` gives the processes that it started.
start(cmd::Cmd, streams::NTuple{3,CStream}) = [start_process(cmd, streams)]
start(cmd::AndCmds, streams::NTuple{3,CStream}) = [start(cmd.a, streams); start(cmd.b, streams)]

function start(cmd::PipedCmds, streams::NTuple{3,CStream})
    pipe = Pipe()
    started = [start(cmd.a, setindex(streams, pipe.in, cmd.number + 1)); start(cmd.b, setindex(streams, pipe.out, 1))]
    close(pipe)
    started
end

function start(cmd::CmdRedirect, streams::NTuple{3,CStream})
    target, is_input = cmd.target, cmd.number == 0
    start_with(file) = start(cmd.cmd, setindex(streams, file, cmd.number + 1))
    target isa AbstractString && return open(start_with, target, is_input ? "r" : cmd.append ? "a" : "w")
    applicable(standard_file, plain_stream(target), 0) && return start_with(standard_file(target, cmd.number))

    # A stream with no descriptor goes by way of a file with no name.
    path, file = mktemp(; cleanup=false)
    rm(path)
    is_input && (write(file, target); seekstart(file))
    started = start_with(file)
    is_input || push!(started[end].copies, file => target)
    started
end

function launch(cmd::AbstractCmd, stdin::IO, stdout::IO, stderr::IO=Base.stderr)
    started = start(pipeline(cmd; stdin, stdout, stderr), STANDARD_STREAMS)
    length(started) == 1 ? started[1] : ProcessChain(started, devnull, devnull)
end

const WNOHANG = 1

function collect_status(p::Process, options::Int)
    status = Ref{Cint}(0)
    p.is_running || return
    result = ccall(:waitpid, Cint, (Cint, Ref{Cint}, Cint), p.pid, status, options)
    (result == 0 || (result < 0 && Libc.errno() == Libc.EINTR)) && return
    check_call(result, "waitpid")
    p.is_running, p.termsignal, p.exitcode = false, status[] & 0x7f, status[] >> 8 & 0xff
    foreach(((file, target),) -> write(target, seekstart(file)), p.copies)
end

process_running(running::Running) = any(p -> (collect_status(p, WNOHANG); p.is_running), processes(running))
process_exited(running::Running) = !process_running(running)
process_signaled(p::Process) = process_exited(p) && p.termsignal > 0

function wait(running::Running)
    for p in processes(running)
        while p.is_running
            collect_status(p, 0)
        end
    end
end

const SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGPIPE, SIGTERM = 1, 2, 3, 9, 13, 15

function kill(running::Running, signal::Integer=SIGTERM)
    foreach(p -> process_running(p) && ccall(:kill, Cint, (Cint, Cint), p.pid, signal), processes(running))
end

has_succeeded(p::Process) = p.exitcode == 0 && p.termsignal in (0, SIGPIPE)
success(running::Running) = (wait(running); all(has_succeeded, processes(running)))
success(cmd::AbstractCmd) = success(launch(cmd, devnull, devnull, devnull))

function finish(running::Running)
    wait(running)
    failed = filter(p -> !has_succeeded(p) && !p.cmd.ignorestatus, processes(running))
    isempty(failed) ? running : throw(ProcessFailedException(failed))
end

function run(cmd::AbstractCmd, streams::IO...; wait::Bool=true)
    defaults = wait ? (stdin, stdout, stderr) : (devnull, devnull, devnull)
    running = launch(cmd, streams..., defaults[length(streams)+1:end]...)
    wait ? finish(running) : running
end

function open(cmd::AbstractCmd, other::IO=devnull; write::Bool=false, read::Bool=!write)
    input, output = write ? Pipe() : other, read ? Pipe() : other
    running = launch(cmd, input, output)
    write && (close(input.out); running.in = input.in)
    read && (close(output.in); running.out = output.out)
    running
end

function open(cmd::AbstractCmd, mode::AbstractString, other::IO=devnull)
    mode in ("r", "w", "r+", "w+") ||
        throw(ArgumentError("mode must be \"r\", \"w\", \"r+\", or \"w+\", not $(repr(mode))"))
    open(cmd, other; read=mode != "w", write=mode != "r")
end

function open(f::Function, cmd::AbstractCmd, args...; options...)
    running = open(cmd, args...; options...)
    result = try
        f(running)
    finally
        close(running)
    end
    finish(running)
    result
end

read(cmd::AbstractCmd) = open(read, cmd)
read(cmd::AbstractCmd, ::Type{String}) = String(read(cmd))
readline(cmd::AbstractCmd; keep::Bool=false) = open(io -> readline(io; keep), cmd)

function eachline(cmd::AbstractCmd; keep::Bool=false)
    running = open(cmd)
    EachLine(running.out, () -> finish(running), keep)
end

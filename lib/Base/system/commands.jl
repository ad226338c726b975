# Commands and pipelines, as values. No shell is involved: a word stays one argument whatever it holds.

abstract type AbstractCmd end

struct Cmd <: AbstractCmd
    exec::Vector{String}
    ignorestatus::Bool
    env::Union{Nothing,Vector{String}}
    dir::String
end

Cmd(exec::AbstractVector{<:AbstractString}) = Cmd(exec, false, nothing, "")
Cmd(cmd::Cmd; ignorestatus::Bool=cmd.ignorestatus, env=cmd.env, dir::AbstractString=cmd.dir) =
    Cmd(cmd.exec, ignorestatus, env === nothing ? nothing : String[setting_text(setting) for setting in env], dir)

setting_text(setting::AbstractString) = setting
setting_text((name, value)) = "$name=$value"

# The output of `a`, or its errors if `number` is 2, is the input of `b`.
struct PipedCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
    number::Int
end

struct AndCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
end

struct CmdRedirect <: AbstractCmd
    cmd::AbstractCmd
    target::Union{IO,AbstractString}
    number::Int
    append::Bool
end

(&)(a::AbstractCmd, b::AbstractCmd) = AndCmds(a, b)

ignorestatus(cmd::Cmd) = Cmd(cmd; ignorestatus=true)
ignorestatus(cmd::PipedCmds) = PipedCmds(ignorestatus(cmd.a), ignorestatus(cmd.b), cmd.number)
ignorestatus(cmd::AndCmds) = AndCmds(ignorestatus(cmd.a), ignorestatus(cmd.b))
ignorestatus(cmd::CmdRedirect) = CmdRedirect(ignorestatus(cmd.cmd), cmd.target, cmd.number, cmd.append)

setenv(cmd::Cmd, env; dir::AbstractString=cmd.dir) = Cmd(cmd; env, dir)
setenv(cmd::Cmd, env::Pair...; dir::AbstractString=cmd.dir) = Cmd(cmd; env, dir)
setenv(cmd::Cmd; dir::AbstractString=cmd.dir) = Cmd(cmd; dir)
addenv(cmd::Cmd, changes::Pair...; inherit::Bool=true) = addenv(cmd, changes; inherit)

function addenv(cmd::Cmd, changes; inherit::Bool=true)
    env = Dict{String,String}(cmd.env !== nothing ? map(split_setting, cmd.env) : inherit ? ENV : ())
    for change in changes
        name, value = change isa AbstractString ? split_setting(change) : change
        value === nothing ? delete!(env, name) : (env[name] = string(value))
    end
    setenv(cmd, env)
end

connect_stream(cmd::AbstractCmd, ::Nothing, ::Int, ::Bool) = cmd
connect_stream(cmd::AbstractCmd, target::Union{IO,AbstractString}, number::Int, append::Bool) =
    CmdRedirect(cmd, target, number, append)
connect_stream(cmd::AbstractCmd, other::AbstractCmd, number::Int, ::Bool) =
    number == 0 ? PipedCmds(other, cmd, 1) : PipedCmds(cmd, other, number)

function pipeline(cmd::AbstractCmd; stdin=nothing, stdout=nothing, stderr=nothing, append::Bool=false)
    append && stdout === nothing && stderr === nothing &&
        throw(ArgumentError("append set to true, but no output redirections specified"))
    connect_stream(connect_stream(connect_stream(cmd, stdin, 0, false), stdout, 1, append), stderr, 2, append)
end

pipeline(cmd::AbstractCmd, destination) = pipeline(cmd; stdout=destination)
pipeline(source::Union{IO,AbstractString}, cmd::AbstractCmd) = pipeline(cmd; stdin=source)
pipeline(a, b, c, others...) = pipeline(pipeline(a, b), c, others...)

==(a::Cmd, b::Cmd) = a.exec == b.exec && a.ignorestatus == b.ignorestatus && a.env == b.env && a.dir == b.dir
hash(cmd::Cmd, h::UInt) = hash(cmd.exec, hash(cmd.dir, h))
eltype(::Type{Cmd}) = String

for f in (:length, :firstindex, :lastindex, :keys, :iterate, :getindex)
    @eval $f(cmd::Cmd, args...) = $f(cmd.exec, args...)
end

const STREAM_NAMES = ("stdin", "stdout", "stderr")

function show(io::IO, cmd::Cmd)
    words = '`' * replace(shell_escape(cmd), '`' => "\\`") * '`'
    cmd.env === nothing && isempty(cmd.dir) && return print(io, words)
    print(io, "setenv(", words, cmd.env === nothing ? "" : ",$(cmd.env)",
          isempty(cmd.dir) ? "" : "; dir=$(repr(cmd.dir))", ')')
end

show(io::IO, cmd::AndCmds) = print(io, cmd.a, " & ", cmd.b)
show(io::IO, cmd::PipedCmds) = print(io, "pipeline(", cmd.a, ", ", STREAM_NAMES[cmd.number+1], '=', cmd.b, ')')
show(io::IO, cmd::CmdRedirect) =
    print(io, "pipeline(", cmd.cmd, ", ", STREAM_NAMES[cmd.number+1], cmd.number == 0 ? '<' : '>',
          repr(cmd.target), ')')

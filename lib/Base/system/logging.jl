# Loggers, which receive what `@info` and its kin report.

module CoreLogging

struct LogLevel
    level::Int32
end

LogLevel(level::LogLevel) = level

const BelowMinLevel, AboveMaxLevel = LogLevel(-1000001), LogLevel(1000001)
const Debug, Info, Warn, Error = LogLevel(-1000), LogLevel(0), LogLevel(1000), LogLevel(2000)
const LEVEL_NAMES = (BelowMinLevel => "BelowMinLevel", Debug => "Debug", Info => "Info", Warn => "Warn",
                     Error => "Error", AboveMaxLevel => "AboveMaxLevel")

Base.isless(a::LogLevel, b::LogLevel) = a.level < b.level
Base.:+(a::LogLevel, n::Integer) = LogLevel(a.level + n)
Base.:-(a::LogLevel, n::Integer) = LogLevel(a.level - n)
Base.convert(::Type{LogLevel}, level::Integer) = LogLevel(level)

function Base.show(io::IO, level::LogLevel)
    i = findfirst(named -> named.first == level, LEVEL_NAMES)
    print(io, i === nothing ? "LogLevel($(level.level))" : LEVEL_NAMES[i].second)
end

abstract type AbstractLogger end

function handle_message end
shouldlog(::AbstractLogger, level, _module, group, id) = true
catch_exceptions(::AbstractLogger) = true

struct NullLogger <: AbstractLogger end

min_enabled_level(::NullLogger) = AboveMaxLevel
shouldlog(::NullLogger, level, _module, group, id) = false

# With no stream, these write to whatever `stderr` is at the time.
struct ConsoleLogger <: AbstractLogger
    stream::Union{IO,Nothing}
    min_level::LogLevel
    show_limited::Bool
    counts::Vector{Pair{Any,Int}} # of the messages that have a `maxlog`
end

struct SimpleLogger <: AbstractLogger
    stream::Union{IO,Nothing}
    min_level::LogLevel
    counts::Vector{Pair{Any,Int}}
end

ConsoleLogger(stream::IO, level=Info; show_limited::Bool=true) =
    ConsoleLogger(stream, level, show_limited, Pair{Any,Int}[])
ConsoleLogger(level=Info; show_limited::Bool=true) = ConsoleLogger(nothing, level, show_limited, Pair{Any,Int}[])
SimpleLogger(stream::IO, level=Info) = SimpleLogger(stream, level, Pair{Any,Int}[])
SimpleLogger(level=Info) = SimpleLogger(nothing, level, Pair{Any,Int}[])

min_enabled_level(logger::Union{ConsoleLogger,SimpleLogger}) = logger.min_level

# Counts one more message from the place `id`, and says whether it is within its limit.
function count_message!(counts::Vector{Pair{Any,Int}}, id, maxlog)
    maxlog === nothing && return true
    i = findfirst(entry -> entry.first == id, counts)
    i === nothing && (i = length(push!(counts, id => 0)))
    counts[i] = id => counts[i].second + 1
    counts[i].second <= maxlog
end

level_label(level) = level == Warn ? "Warning" : string(level)
level_color(level) = level < Info ? :blue : level < Warn ? :cyan : level < Error ? :yellow : :light_red

show_value(io::IO, x) = show(io, MIME"text/plain"(), x)
show_value(io::IO, e::Exception) = showerror(io, e)
show_value(io::IO, (e, trace)::Tuple{Exception,Any}) = showerror(io, e, trace)

# Writes the lines beside a bracket that spans them.
function print_bracketed(io::IO, level, lines::Vector{String}, is_colored::Bool)
    text = IOContext(IOBuffer(), io)
    color = is_colored ? level_color(level) : :normal
    for (i, line) in enumerate(lines)
        corner = length(lines) == 1 ? "[ " : i == 1 ? "┌ " : i < length(lines) ? "│ " : "└ "
        printstyled(text, corner, i == 1 ? level_label(level) * ": " : ""; color, bold=is_colored)
        println(text, line)
    end
    write(io, take!(text.io))
    flush(io)
end

place_text(_module, file, line) =
    string("@ ", something(_module, "nothing"), ' ', contractuser(string(file)), ':', line)

function handle_message(logger::ConsoleLogger, level, message, _module, group, id, file, line;
                        maxlog=nothing, values...)
    count_message!(logger.counts, id, maxlog) || return
    io = something(logger.stream, stderr)
    lines = String[line for line in eachsplit(chomp(string(message)), '\n')]
    rows, columns = displaysize(io)
    context = IOContext(io, :limit => logger.show_limited,
                        :displaysize => (max(1, rows ÷ (length(values) + 1)), columns - 5))
    for (name, value) in values
        shown = split(sprint(show_value, value; context), '\n')
        append!(lines, length(shown) == 1 ? ["  $name = $(shown[1])"] : ["  $name ="; "   " .* shown])
    end
    Info <= level < Warn || push!(lines, place_text(_module, file, line))
    print_bracketed(io, level, lines, true)
end

function handle_message(logger::SimpleLogger, level, message, _module, group, id, file, line; maxlog=nothing, values...)
    count_message!(logger.counts, id, maxlog) || return
    lines = String[line for line in eachsplit(chomp(string(message)), '\n')]
    append!(lines, ("  $name = $value" for (name, value) in values))
    print_bracketed(something(logger.stream, stderr), level, push!(lines, place_text(_module, file, line)), false)
end

const GLOBAL_LOGGER = Ref{AbstractLogger}(ConsoleLogger(nothing, Info, true, Pair{Any,Int}[]))
const LOCAL_LOGGER = Base.ScopedValues.ScopedValue{Union{AbstractLogger,Nothing}}(nothing)
const LOWEST_ENABLED = Ref(BelowMinLevel)

global_logger() = GLOBAL_LOGGER[]
current_logger() = something(LOCAL_LOGGER[], GLOBAL_LOGGER[])
disable_logging(level::LogLevel) = LOWEST_ENABLED[] = level + 1

function global_logger(logger::AbstractLogger)
    previous, GLOBAL_LOGGER[] = GLOBAL_LOGGER[], logger
    previous
end

with_logger(f::Function, logger::AbstractLogger) = Base.ScopedValues.with(f, LOCAL_LOGGER => logger)

function debug_is_requested(_module, group)
    wanted = split(get(ENV, "JULIA_DEBUG", ""), ',')
    names = _module isa Module ? (string(group), string(nameof(_module)), string(first(fullname(_module)))) :
            (string(group),)
    any(in(wanted), ("all", names...)) && !any(name -> "!$name" in wanted, names)
end

# The logger that wants this message, if any.
function logger_for(level, _module, group, id)
    logger, rank = current_logger(), convert(LogLevel, level)
    rank >= LOWEST_ENABLED[] || return nothing
    is_enabled = rank >= min_enabled_level(logger) || (rank >= Debug && debug_is_requested(_module, group))
    is_enabled && shouldlog(logger, level, _module, group, id) ? logger : nothing
end

end

# Tests of what an expression logs, or writes to stderr.

struct LogRecord
    level
    message
    _module
    group
    id
    file
    line
    kwargs
end

struct TestLogger <: AbstractLogger
    logs::Vector{LogRecord}
    min_level::LogLevel
    counts::Vector{Pair{Any,Int}} # of the messages that have a `maxlog`
end

TestLogger(; min_level=Info) = TestLogger(LogRecord[], min_level, [])

Base.CoreLogging.min_enabled_level(logger::TestLogger) = logger.min_level

function Base.CoreLogging.handle_message(logger::TestLogger, level, message, _module, group, id, file, line; kwargs...)
    Base.CoreLogging.count_message!(logger.counts, id, get(kwargs, :maxlog, nothing)) || return
    push!(logger.logs, LogRecord(level, message, _module, group, id, file, line, kwargs))
end

field_fits(pattern::Regex, value) = occursin(pattern, string(value))
field_fits(pattern::Symbol, level::LogLevel) = lowercase(string(level)) == string(pattern)
field_fits(pattern, value) = pattern == value

log_fits(pattern::Tuple, log::LogRecord) = all(i -> field_fits(pattern[i], getfield(log, i)), eachindex(pattern))

function test_logs(f, ex, source::LineNumberNode, patterns::Tuple...; min_level=Info, match_mode::Symbol=:all)
    logger = TestLogger(; min_level)
    value = with_logger(f, logger)
    logs = logger.logs
    fits = match_mode === :any ? all(pattern -> any(log -> log_fits(pattern, log), logs), patterns) :
           length(logs) == length(patterns) && all(splat(log_fits), zip(patterns, logs))
    captured = join("\n    $(log.level): $(log.message)" for log in logs)
    report(fits ? Pass(:test, ex, value) : Fail(:test, ex,
                                                "  Expression: $ex\n  Log Pattern: $(join(patterns, ' '))\n  Captured Logs:$captured", source))
    value
end

"""
    @test_logs [(level, message)...] [min_level=Info] [match_mode=:all] ex

Tests that `ex` logs exactly these messages, and gives its value.
"""
macro test_logs(arguments...)
    settings = map(a -> isexpr(a, :(=)) ? Expr(:kw, a.args...) : a, arguments[1:end-1])
    esc(Expr(:call, test_logs, :(() -> $(arguments[end])), QuoteNode(arguments[end]),
             QuoteNode(__source__), settings...))
end

function test_stderr(f, expected, ex, source::LineNumberNode)
    mktemp() do path, io
        value = redirect_stderr(f, io)
        close(io)
        text = read(path, String)
        report(message_fits(expected, text) ? Pass(:test, ex, value) :
               Fail(:test, ex, "  Expression: $ex\n      Stderr: $(repr(text))", source))
        value
    end
end

macro test_warn(expected, ex)
    :(test_stderr(() -> $(esc(ex)), $(esc(expected)), $(QuoteNode(ex)), $(QuoteNode(__source__))))
end

macro test_nowarn(ex)
    :(test_stderr(() -> $(esc(ex)), isempty, $(QuoteNode(ex)), $(QuoteNode(__source__))))
end

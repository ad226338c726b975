# Stack traces as values. A trace holds a (span, function name) pair for each frame, innermost first.

backtrace() = Core.backtrace()
catch_backtrace() = something(Core.current_exception(), (nothing, Tuple{UInt64,Ptr{UInt8}}[]))[2]

module StackTraces

export StackFrame, StackTrace, stacktrace

struct StackFrame
    func::Symbol
    file::Symbol
    line::Int
end

const StackTrace = Vector{StackFrame}

function StackFrame((span, name)::Tuple{UInt64,Ptr{UInt8}})
    file, line, _ = Core.span_place(span)
    StackFrame(Symbol(Base.frame_name(name)), Symbol(file), line)
end

"The frames of the user's own code."
stacktrace(trace::Vector=backtrace(), include_c::Bool=false) =
    StackFrame[StackFrame(entry) for entry in trace if Core.span_place(entry[1])[3]]

Base.show(io::IO, frame::StackFrame) = print(io, frame.func, " at ", basename(String(frame.file)), ':', frame.line)

end

using .StackTraces: stacktrace

frame_name(name::Ptr{UInt8}) = name == C_NULL || unsafe_load(name) == 0 ? "top-level scope" : unsafe_string(name)

# Kiln reports an error in an included file as itself, but programs may still name this type.
struct LoadError <: Exception
    file::AbstractString
    line::Int
    error::Any
end

showerror(io::IO, e::LoadError) =
    (print(io, "LoadError: "); showerror(io, e.error); print(io, "\nin expression starting at ", e.file, ':', e.line))

"""
Ranges and marks for Nsight Systems. They reach NVIDIA's library when a profiler has started the process, and otherwise
cost one test: their messages are not even evaluated.
"""
module NVTX

import Libdl
using Base: isexpr

const LIBRARIES = ["libnvtx3interop.so.1", "libnvToolsExt.so.1"]

library::Union{Nothing,Ptr{Nothing}} = nothing # null without a profiler

function open_library()
    haskey(ENV, "NVTX_INJECTION64_PATH") || return C_NULL
    found = Libdl.find_library(LIBRARIES)
    isempty(found) || return Libdl.dlopen(found)
    @warn "NVTX ranges are not recorded: neither $(join(LIBRARIES, " nor ")) was found. They come with the CUDA toolkit"
    return C_NULL
end

"Whether a profiler is listening."
isactive() = (library === nothing ? (global library = open_library()) : library) != C_NULL

entry(name::Symbol) = Libdl.dlsym(library, name)

"Domains, colours, categories and payloads are accepted. Only the message is recorded."
struct Domain
    name::String
end

const RangeId = UInt64

# CUDA.jl's own NVTX module took the message first.
text_of(domain) = domain isa AbstractString ? domain : ""

mark(domain=nothing; message=text_of(domain), _...) = isactive() ? ccall(entry(:nvtxMarkA), Cvoid, (Cstring,), string(message)) : nothing

range_start(domain=nothing; message=text_of(domain), _...) =
    isactive() ? ccall(entry(:nvtxRangeStartA), RangeId, (Cstring,), string(message)) : RangeId(0)
range_end(id::RangeId) = isactive() ? ccall(entry(:nvtxRangeEnd), Cvoid, (RangeId,), id) : nothing

range_push(domain=nothing; message=text_of(domain), _...) =
    isactive() ? ccall(entry(:nvtxRangePushA), Cint, (Cstring,), string(message)) : Cint(-2)
range_pop(domain=nothing) = isactive() ? ccall(entry(:nvtxRangePop), Cint, ()) : Cint(-2)

const start_range, stop_range = range_start, range_end

function range(f::Function, message::AbstractString; _...)
    id = range_start(; message)
    try
        return f()
    finally
        range_end(id)
    end
end

StringHandle(::Domain, text::AbstractString) = String(text)

# Kiln has no pauses for collection or inference to mark, and records no names of threads or categories.
for name in (:enable_gc_hooks, :enable_inference_hook, :name_threads_julia, :name_category)
    @eval $name(args...; _...) = nothing
end

macro category(args...)
    return nothing
end

# The message among a macro's arguments, the others being `name=value`.
function message_of(args, default::String)
    given = filter(arg -> !isexpr(arg, :(=)) || arg.args[1] === :message, collect(Any, args))
    length(given) <= 1 || throw(ArgumentError("an NVTX macro takes one message, and then options as `name=value`"))
    return isempty(given) ? default : esc(isexpr(given[1], :(=)) ? given[1].args[2] : given[1])
end

place(source::LineNumberNode) = "$(source.file):$(source.line)"

function timed_range(message, body)
    return quote
        id = isactive() ? range_start(; message=$message) : nothing
        result = $(esc(body))
        id === nothing || range_end(id)
        result
    end
end

"""
    NVTX.@mark [message] [options...]
"""
macro mark(args...)
    return :(isactive() ? mark(; message=$(message_of(args, place(__source__)))) : nothing)
end

"""
    NVTX.@range [message] [options...] expression

Record the time that the expression takes, and give its value.
"""
macro range(args...)
    isempty(args) && throw(ArgumentError("NVTX.@range needs an expression"))
    isexpr(args[end], :function, 2) && return annotated(args)
    return timed_range(message_of(args[1:end-1], place(__source__)), args[end])
end

function annotated(args::Tuple)
    definition = isempty(args) ? nothing : args[end]
    isexpr(definition, (:function, :(=)), 2) || throw(ArgumentError("NVTX.@annotate needs a function definition"))
    signature, body = definition.args
    message = message_of(args[1:end-1], string(signature))
    return Expr(:function, esc(signature), timed_range(message, :((() -> $body)())))
end

"""
    NVTX.@annotate [message] [options...] function f(args...) ... end

Record each call of the function as a range.
"""
macro annotate(args...)
    return annotated(args)
end

end

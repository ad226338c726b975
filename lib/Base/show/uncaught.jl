# The report of an exception that nothing caught: the message, then the user's own frames with their source.

const MOST_FRAMES = 20

struct UserFrame
    span::UInt64
    name::String
    repeats::Int
end

# Recursion repeats a frame, which is then given once.
function user_frames(trace)
    frames = UserFrame[]
    for (span, name) in trace
        if !isempty(frames) && frames[end].span == span
            frames[end] = UserFrame(span, frames[end].name, frames[end].repeats + 1)
        elseif Core.span_place(span)[3]
            push!(frames, UserFrame(span, frame_name(name), 1))
        end
    end
    frames
end

# A very deep trace has lost its middle, so a large count is not exact.
repeats_text(n::Int) = n == 1 ? "" : " (repeats $(n < 100 ? n : "many") times)"

function print_frame(io::IO, number::Int, frame::UserFrame)
    file, line, _ = Core.span_place(frame.span)
    name = startswith(frame.name, '#') ? "anonymous function" : frame.name
    print(io, "\n [", number, "] ")
    printstyled(io, name; bold=true)
    print(io, " at ", file, ':', line, repeats_text(frame.repeats))
    source = chomp(Core.span_quote(frame.span))
    isempty(source) || print(io, '\n', source)
end

function show_backtrace(io::IO, trace)
    frames = user_frames(trace)
    isempty(frames) && return
    print(io, "\nStacktrace:")
    gap = "\n ... $(length(frames) - MOST_FRAMES) more frames ..."
    join_limited(i -> print_frame(io, i, frames[i]), IOContext(io, :limit => true), eachindex(frames),
                 "", gap, MOST_FRAMES, MOST_FRAMES ÷ 2)
end

function showerror(io::IO, e, trace; backtrace::Bool=true)
    showerror(io, e)
    backtrace && show_backtrace(io, trace)
    nothing
end

const MISSING_FILE_ADVICE = "\nCheck its name. A relative path starts at the working directory, or for `include` at the including file."

function report_uncaught(io::IO, e, trace)
    printstyled(io, "ERROR: "; color=:light_red, bold=true)
    try
        showerror(IOContext(io, :limit => true), e)
    catch failure
        print(io, "\n(showing this ", typeof(e), " failed with a ", typeof(failure), ')')
    end
    e isa SystemError && e.errnum == Libc.ENOENT && startswith(e.prefix, "opening file") && print(io, MISSING_FILE_ADVICE)
    show_backtrace(io, trace)
    println(io)
end

# How values look: `show`, `display`, and the wording of errors.

include("display.jl")
include("values.jl")
include("numbers.jl")
include("text.jl")
include("tuples.jl")
include("summary.jl")
include("inline_arrays.jl")
include("alignment.jl")
include("array_tables.jl")
include("ranges.jl")
include("collections.jl")
include("functions.jl")
include("dump.jl")
include("errors.jl")
include("method_errors.jl")
include("missing_names.jl")
include("traces.jl")
include("uncaught.jl")

export MIME, @MIME_str, AbstractDisplay, TextDisplay, display, displayable, redisplay, pushdisplay, popdisplay
export showable, istextmime, HTML, Text, @html_str, @text_str, summary, dump, showerror, @show
export LoadError, StackTraces, backtrace, catch_backtrace, stacktrace

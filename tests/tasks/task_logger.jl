# A task keeps the logger that it was started under, and lends it to no other.
using Logging

inner, outer = IOBuffer(), IOBuffer()
global_logger(SimpleLogger(outer))
late = with_logger(() -> @async(@info "late"), SimpleLogger(inner))
waiting = @async with_logger(() -> sleep(0.01), NullLogger())
yield()
evaluations = 0
@logmsg (global evaluations += 1; Logging.Info) "main"
wait(late), wait(waiting)
println(readline(seekstart(inner)), " | ", readline(seekstart(outer)), " | ", evaluations)

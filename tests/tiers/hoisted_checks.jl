# A loop whose bounds checks are made beforehand still fails on the right turn, after the earlier turns' stores.
function shift!(to, from, turns, offset, stride)
    for i in turns
        to[i] = stride ? from[offset-2i] : from[i+offset]
    end
end

function scatter!(to, turns, offset)
    for i in turns
        to[3i+offset] = i
    end
end

function attempt(f, to, args...)
    try
        f(to, args...)
        println("done ", sum(to))
    catch e
        println(typeof(e), " ", e.i, " ", sum(to))
    end
end

from = collect(1:2000)
for (turns, offset) in ((1:1000, 0), (1:1000, 1000), (1:1000, 1001), (1:1001, 0), (5:4, 9999), (1:1000, typemax(Int)))
    attempt(shift!, zeros(Int, 1000), from, turns, offset, false)
end
attempt(shift!, zeros(Int, 1000), from, 1:1000, 2001, true)
attempt(shift!, zeros(Int, 1000), from, 1:1000, 2000, true)
attempt(scatter!, zeros(Int, 3000), 1:1000, 0)
attempt(scatter!, zeros(Int, 3000), 1:1000, 1)
attempt(scatter!, zeros(Int, 3000), 1:6148914691236517300, 0) # the last index wraps back into range

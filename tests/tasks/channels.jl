# Channels, with and without a buffer.
producer = Channel{Int}() do channel
    for i in 1:2
        println("put ", i)
        put!(channel, i)
    end
end
for item in producer
    println("got ", item)
end
println(isopen(producer))

buffered = Channel{Float64}(2)
filler = @async foreach(i -> put!(buffered, i), 1:3)
yield()
println(istaskdone(filler), " ", isfull(buffered), " ", fetch(buffered), " ", [take!(buffered) for _ in 1:3])
show(stdout, MIME"text/plain"(), buffered)
println()

failing = Channel(channel -> (put!(channel, 1); error("broken")))
println(take!(failing), " ", try take!(failing) catch e typeof(e) end)
close(buffered)
println(try put!(buffered, 1) catch e sprint(showerror, e) end, " ", try Channel(-1) catch e typeof(e) end)

# Loops over integer ranges visit the same items as the ranges hold, up to the ends of each type.
function visited(a, b)
    items = []
    for i in a:b
        push!(items, i)
    end
    return items
end

function visited(a, s, b)
    items = []
    for i in a:s:b
        push!(items, i)
    end
    return items
end

top = typemax(Int)
println(visited(top - 2, top) .- top, visited(3, 2), visited(0xfe, 0xff), visited(Int32(1), 2))
println(visited(top - 5, 2, top) .- top, visited(-top + 3, -2, -top - 1) .+ top, visited(0, 2^62, top), visited(1, top, 5))
println(visited(10, -3, 1), visited(1, -1, 2), visited(Int8(120), Int8(5), Int8(127)), typeof(visited(Int32(1), Int32(2), 5)[1]))
println(visited(0.0, 0.5, 1.0), try visited(1, 0, 2) catch e typeof(e) end)

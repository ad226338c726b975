# The parts of an assignment or a comparison are evaluated in Julia's order.
seen = []
note(x) = (push!(seen, x); x)
function report(value)
    println(value, " after ", join(seen, ' '))
    empty!(seen)
end

function swaps()
    a, i, k = [0, 0, 0], 1, 3
    a[i], i = 7, 2      # a literal or a name is stored at once
    a[i], i = 8, i + 1  # a computed value is not
    a[i], i, k = 9, k, 1
    s, s = 6k, k
    return a, i, s
end
report(swaps())

function rebound()
    a = old = [1]
    a[1] = (a = [5]; 9)
    return a, old
end
report(rebound())

v = [1, 2]
note(v)[note(1)] = note(3)
report(v)
note(v)[note(end)] = note(4)
report(v)
report(fill(0, 1, 1, 2)[note(1), note((1,))..., end])
places = Any[0, 0]
places[note(1)], places[note(2)]... = [5, 6, 7]
report(places)

report(note(1) < note(0) < note(2))
report(v .< 9 < 1 < note(0))
report(note.(0 .< note.([1, 2]) .< [2, 2]))
report(note.(note.([1, 2]) .< 2 .< 3))  # one fused loop

function unset()
    local total
    total += note(1)
end
report(try unset() catch e typeof(e) end)

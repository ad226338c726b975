# A long counted loop runs in strips, whose edges must not show.
function tally(first, last)
    turns, total = 0, 0
    for i in first:last
        turns += 1
        total ⊻= 3i
    end
    return turns, total
end

for (first, last) in ((1, 65535), (1, 65536), (1, 65537), (-9, 200_000), (5, -5), (typemax(Int) - 70_000, typemax(Int)),
                      (typemax(Int) - 3, typemin(Int) + 3))
    println(tally(first, last))
end

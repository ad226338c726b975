# flags: --native=forced
# A finalizer may resize an array, so it does not run in a loop that has kept the array's length and address.

mutable struct Watched
    id::Int
end

function drop_all!(objects, log)
    mismatches = 0
    for j in eachindex(objects)
        objects[j] = nothing
        for _ in 1:j
            mismatches += log[1] != length(log)
        end
    end
    return mismatches
end

watched(n, log) = Any[finalizer(_ -> log[1] = length(push!(log, 0)), Watched(i)) for i in 1:n]

log = sizehint!([1], 1000)
println(drop_all!(watched(500, log), log))
GC.gc()
println(length(log))

# A loop that adds finalizers also runs them.
function most_waiting(n)
    done, most = Ref(0), 0
    for i in 1:n
        finalizer(_ -> done[] += 1, Watched(i))
        most = max(most, i - done[])
    end
    return most
end
println(most_waiting(10_000) < 10)

# flags: -t 3 --native=on
using Base.Threads

# The calls wait for each other, so this ends only if they run at once.
function meet(n)
    arrived = Atomic{Int}(0)
    @threads :static for _ in 1:n
        atomic_add!(arrived, 1)
        while arrived[] < n end
    end
    return arrived[]
end
println(meet(nthreads()) == nthreads())

matrix = [i + 10j for i in 1:4, j in 1:30]
sums, ids = zeros(Int, 30), zeros(Int, 30)
for _ in 1:2
    @threads :static for j in 1:30
        column = matrix[:, j] .* 2
        push!(column, j)
        sums[j] = sum(column)
        ids[j] = threadid()
    end
    println(sum(sums), " ", length(unique(ids)))
    global matrix = 2.0 .* matrix
end

function fail(values)
    @threads :static for i in 1:9
        i == 2 && error("row $i of $(length(values))")
        values[i] = i
    end
end
try
    fail(zeros(8))
catch e
    println(sort([sprint(showerror, inner.task.result)[1:10] for inner in e.exceptions]))
end

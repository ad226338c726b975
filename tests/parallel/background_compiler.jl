# flags: -t 4 --native=on
# Host code turns hot and is replaced, and its compiles are dropped, between runs of the pool.
using Base.Threads

function totals!(out, n)
    @threads for i in eachindex(out)
        out[i] = i * n
    end
    return sum(out)
end

out = zeros(Int, 64)
for step in 1:3
    @eval churn(n) = (s = 0; for i in 1:n s += (i * $step) % 7 end; s)
    println(sum(_ -> churn(300_000) + totals!(out, step), 1:20))
end

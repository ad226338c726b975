scrambled(n) = Int[(i * 7919) % 1013 - 500 for i in 1:n]

# Lengths on each side of the limits between insertion, merging and radix sorting.
for n in (0, 15, 100, 1100)
    v = scrambled(n)
    sorted = sort(v)
    println(issorted(sorted), sum(sorted) == sum(v), sort(v; rev=true) == reverse(sorted), sort(Float32.(v)) == sorted)
end

specials = sort([NaN; -0.0; Inf; 0.0; -Inf; fill(1.0, 1100)])
println(specials[1:3], specials[end-1:end], sort([2, missing, 1]))

v = scrambled(200)
order = sortperm(v; by=x -> x ÷ 100)
println(issorted(order; by=i -> (v[i] ÷ 100, i)), all(k -> partialsort(v, k) == sort(v)[k], (1, 77, 200)))
println(partialsort(v, 60:140) == sort(v)[60:140], partialsortperm(v, 1:5; rev=true) == sortperm(v; rev=true)[1:5])

A = [3 1 2; 0 5 4]
println(sort(A; dims=1), sort(A; dims=2, rev=true), sortperm(A; dims=2), sortslices(A; dims=2), sort((3, 1, 2)), sort(5:-2:1))
println(sort(["bb", "a", "cc"]; by=length, rev=true), sort(1:3; lt=(>)), sort([1, 2]; order=Base.Order.Reverse))
println(searchsorted([1, 2, 2, 4], 2), searchsorted([1, 4], 3), searchsortedfirst([4, 2], 3; rev=true), searchsortedlast(0:0.5:2, 1.2), insorted(2, 1:3))
long = scrambled(1100)
println(sortperm(long) == sortperm(long; by=float), sortperm(long; rev=true) == sortperm(-long), sort(Union{Int8,UInt}[x < 0 ? Int8(-1) : UInt(x & 63) for x in long])[end])

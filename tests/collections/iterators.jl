using .Iterators

println(collect(zip(1:3, "ab", countfrom(10, 5))), collect(enumerate([5 6; 7 8])), collect(product(1:2, "ab")))
println(collect(take(cycle(1:2), 5)), collect(drop(1:4, 3)), collect(takewhile(<(3), 1:9)), collect(dropwhile(<(8), 1:9)))
println(collect(flatten(([1], Int[], 2:3))), [x * y for x in 1:3 if isodd(x) for y in 1:x], collect(flatmap(n -> 1:n, 1:2)))
println(collect(partition(1:5, 2)), collect(partition("héllo", 2)), collect(partition(take(repeated(0), 3), 2)))
println(collect(Iterators.reverse(enumerate("aé"))), collect(Iterators.reverse(zip(1:2, 3:4))), collect(Iterators.accumulate(+, 1:4)))
println(length(zip(1:3, repeated(0))), size(product(1:2, ones(3, 4))), eltype(zip(1:2, "a")), first(countfrom(), 2), last("abc", 2))

# zip takes nothing from a stateful iterator once another has run out.
letters = Iterators.Stateful("abcde")
println(collect(zip(letters, 1:2)), peek(letters), popfirst!(letters), collect(letters), isempty(letters))

for bad in (() -> only([1, 2]), () -> take(1:2, -1), () -> partition(1:2, 0), () -> collect(zip(ones(2, 2), ones(2, 3))))
    println(try bad() catch e; typeof(e) end)
end

println(union([3, 1], (1, 2.5)), intersect([1, 2, 2, 3], 2:5), setdiff("hello", "l"), symdiff([1, 2], [2, 3], [3, 4]))
println(sort(collect(Set(1:4) ∩ Set(3:9))), Set(1:2) ⊊ 1:3, [1, 1] ⊆ [1], issetequal([1, 2], (2, 1, 1)), isdisjoint(1:2, [3]))

bits = BitSet([-70, 3, 200])
println(bits, first(bits), last(bits), 3 in bits, 4 in bits, union(bits, BitSet(1:2)), intersect(bits, BitSet([200, 999])))
println(symdiff(bits, BitSet([3, -500])), setdiff(bits, [3]), popfirst!(bits), pop!(bits), bits == Set([3]))

println(unique([1, 1.0, NaN, NaN, -0.0, 0.0]), unique(abs, [-1, 1, 2]), unique(x % 3 for x in 1:9), unique([1 1 2; 3 3 4]; dims=2))
println(allunique("abc"), allunique((1, 2, 1)), allequal([]), allequal(length, ["a", "b"]))
println(replace([1, 2, 1], 1 => 0.5; count=1), replace([1, missing], missing => 0), replace((1, 2), 2 => 3), replace!(Set([1]), 1 => 2))

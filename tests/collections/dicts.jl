# Random operations on a Dict, checked against a vector.
function exercise(steps)
    d, model, seed = Dict{Int,String}(), fill("", 60), 1
    for step in 1:steps
        seed = (seed * 1103515245 + 12345) % 2^31
        key = seed >> 8 % 60 + 1
        if seed >> 20 % 3 == 0
            pop!(d, key, "") == model[key] || return false
            model[key] = ""
        else
            d[key] = model[key] = string(step)
        end
    end
    return length(d) == count(!isempty, model) && all(model[k] == v for (k, v) in d)
end
println(exercise(1500))

println(allequal(hash, (2, 2.0, 2f0, 0x02, Int128(2), 2 // 1, 2 + 0im)), hash(0.5) == hash(1 // 2), hash(0.0) == hash(-0.0))
println(hash(UInt64(2)^63) == hash(2.0^63), hash(NaN) == hash(-NaN32), hash(1:3) == hash([1, 2, 3]))
println(map(typeof, (Dict(1 => 2, 3 => 4.0), Dict(i => "" for i in 1:2), Dict([(1, 'a')]), Dict(zip("a", 1:1)), Dict())))

d = Dict(:a => 1, :b => 2)
println(get!(d, :c, 3), get!(() -> 9, d, :c), get(d, :z, 0), sort(collect(mergewith(+, d, Dict(:a => 0.5)))))
println(sort(collect(keys(filter(p -> p.second > 1, d)))), (:a => 1) in d, d == copy(d), hash(d) == hash(Dict(reverse(collect(d)))))
a, b = [1], [1]
println(length(IdDict(a => 1, b => 2)), length(Dict(a => 1, b => 2)))
for bad in (() -> d[:z], () -> Dict{Int,Int}()[1.5] = 1, () -> Dict(1:3), () -> pop!(Dict()), () -> 1 in d)
    println(try bad() catch e; typeof(e) end)
end
display(Dict("key" => [1.5]))
display(keys(Dict(1 => 2)))
println(Dict{Any,Int}(1 => 2), Set([1f0]), Set{Int}(), pairs((a=1,)))

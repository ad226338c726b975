refusal(f) = try f() catch e println(e.msg) end

refusal(() -> +((1:10^12)...))
refusal(() -> Symbol("a"^(2^24 + 1)))
refusal(() -> Meta.parse(" "^2^28))

how_many(xs...) = length(xs)
println(fetch(@async invoke(how_many, Tuple{Vararg{Any}}, zeros(Int8, 900_000)...)))

refusal(f) = try f() catch e println(e.msg) end

refusal(() -> +((1:10^12)...))
refusal(() -> Symbol("a"^(2^24 + 1)))
refusal(() -> Meta.parse(" "^2^28))

# Values and types that are far deeper than the stack.

struct Link
    rest::Any
end
chain(last) = foldl((rest, _) -> Link(rest), 1:2_000_000; init=last)
a = chain(1)
println(a === chain(1), ' ', a === chain(2), ' ', hash(a) == hash(chain(1)))
nearly_full = foldl((io, _) -> IOContext(io, :SHOWN_SET => []), 1:4950; init=devnull)  # spares the slow way down
println(try show(nearly_full, a) catch e e.msg end)

deep = foldl((T, _) -> Vector{T}, 1:50_000; init=Int)
println(length(string(deep)) < 50_000)

# The inline and the table form of values.
struct Point{T}
    x::T
    label
end
mutable struct Node
    next
end
screen = IOContext(stdout, :limit => true, :displaysize => (14, 60))
loop = Node(nothing)
loop.next = loop
values = Any[
    'é', :a, Symbol("a b"), :+, :(==), 0x0f, 1f0 - 2im, 3 // 4, pi, (1,), (a=1, b=(2f0,)), 1 => 2 => 3, Pair{Any,Int}(1, 2),
    Point(1f0, "p"), loop, Some(nothing), Ref(1), Val(:x), sin ∘ abs, !isnan, Vector{Int}, 1:3, 0:0.5:1, 'a':'c',
    LinRange(0, 1, 40), CartesianIndex(1, 2), CartesianIndices((2, 0:1)), fill(2), Int[], zeros(0, 2), [true, false],
    trues(1, 2), [1.5, -10.25, NaN, 1e-9], Float32[1 2; 3 1f6], [1 + 2im, 30 - 4im], [1 // 2, 10 // 1], [1 => "a", 10 => "b"],
    Any[1, "a", 2.5, [1], nothing], [missing, 1f0], [[1f0], [2f0]], [(1, 2f0)], Vector{Any}(undef, 2), [1, 2]', [1 2; 3 4]',
    view([1 2; 3 4], :, 1), reshape(1:4, 2, 2), reinterpret(UInt8, [0x0102]), reshape(collect(1:8), 2, 1, 2, 2), ones(1, 1),
    collect(1:30), reshape(collect(1:900), 30, 30), reshape(collect(1.0:60), 2, 30) ./ 7, reshape(collect(1:60), 30, 2),
    reshape(collect(1:12), 1, 1, 12), "ab"^300, ["ab"^100]]
for x in values
    show(screen, x)
    println()
    show(screen, MIME"text/plain"(), x)
    println()
end
n = 3
@show n + 1 [n]
dump(Point(1, (2.0, [3])))
println((Complex(Int128(1), Int128(-2)), Complex(1, typemin(Int)), [Set([1f0])], skipmissing([1])))
println(Memory{String}(undef, 2))

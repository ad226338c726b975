# The first line of each kind of exception.
struct Cell
    mass::Float64
end
twice(x::Int, y) = 1
twice(x, y::Int) = 2
for f in (() -> [1, 2][3], () -> [1 2][2:3, :], () -> (1, 2)[3], () -> Int(1.5), () -> UInt8(300), () -> 1 ÷ 0, () -> sqrt(-1),
          () -> Dict(1 => 2)["k"], () -> Cell(1).volume, () -> Cell("a"), () -> Cell(1, 2), () -> twice(1, 1), () -> twice(1.0, 1.0),
          () -> [1](1), () -> 1::String, () -> (1 ? 2 : 3), () -> ((; k) -> k)(), () -> twice(1, 1.0; k=2), () -> unheard_of,
          () -> open("/no/such/file"), () -> mkdir("/"), () -> read(IOBuffer(), Int), () -> run(`false`), () -> Regex("("))
    try
        f()
    catch e
        println(first(split(sprint(showerror, e), '\n')))
    end
end

using Parameters

@with_kw mutable struct Grid{T<:Real} @deftype T
    "the length"
    side = 2.0
    cells::Int
    step = side / cells
    @assert cells > 0
end
g = Grid(cells=4)
print(g, Grid{Float32}(g; cells=8))
println([Grid(g; side=1.0, step=0.25)], " ", sort(collect(type2dict(g))))
println(try Grid() catch e e.msg end, " ", try Grid(cells=0) catch e e.msg end, " ", try Grid(g; size=1) catch e e.msg end)

function refine!(grid)
    @unpack_Grid grid
    cells, step = 2cells, step / 2
    @pack! grid = cells, step
    return grid.cells, grid.step
end
println(refine!(g))

@with_kw_noshow struct Plain
    a = 1
    b::String = "b"
end
Options = @with_kw (x=1, y=2x)
@unpack y, x = Options(x=5)
@unpack key = Dict("key" => 3)
println(Plain(b="c"), " ", reconstruct(Plain(), a=2), " ", (x, y, key))

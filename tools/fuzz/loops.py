"""Host programs that aim at the loop passes: sweeps over arrays, and a script's loops over globals."""

from .grammar import Grammar

# Indices reach just past the ends of the arrays for some of the arguments, and what was stored until then is printed.
SWEEPS = """function sweep(xs, ys, grid, cell, n, w, far, `~Float64:x`, `~Mixed:m`)
total = 0
`+Int:s` = w; `+Int32:t` = far % Int32; `+Float64:y` = `x`; `+Mixed:u` = `m`
`!``Sweep`
`Sweep`
`Sweep`
return total, `s`, `t`, `y`, `u`
end
for_each_size(`0|0|3|30`) do n, w, far
xs = collect(1:n); ys = `xs|fill(3, n)|fill(3, n + 1)|view(xs, :)|view(collect(0:2n), 2:2:2n)`
grid = [3i - j for i in 1:n, j in 1:w + 1]; cell = Cell(n, nothing)
report(sweep, xs, ys, grid, cell, n, w, far, 0.5, 2)
report(identity, (xs, grid, cell))
end
"""

# Such loops are optimised on their own, with a guess at the type of each global.
SCRIPT = """other = 2.5; items = [1, 2, 3]
@noinline unsettle(x) = global `loose|other` = x
report(identity, 0)
for turn in 1:`2|3|5|210`
global loose, other, items, typed
`+Int:s` = turn; `+Mixed:u` = other; `+List:l` = items; `+Float64:y` = 0.5
try
`!``Global`
for `~Int:i` in 1:`1..4`
`!``Global`
`loop``Global`
end
catch e
note(e)
end
note((`s`, `u`, `y`))
end
report(identity, (loose, other, items, typed, shared))
"""


def add_indices(g: Grammar) -> None:
    g.leaves["Limit"] = ["n", "n", "n", "length(xs)", "length(ys)", "size(grid, 1)", "w", "cell.value"]
    g.add("Limit", "(`Limit` - `1|1|2|w`)\n(`Limit` + 1)\n(`Limit` ÷ 2)\nmin(`Limit`, `Limit`)")
    g.leaves["Place"] = ["`@Counter`"]
    g.add(
        "Place",
        """
        (`Place` `+|-` `1|1|w`)
        (`Limit` + 1 - `Place`)
        (2 * `Place` - 1)
        (`Place` + far - far)
        (`Place` `+|*` far)
        ((`Place` * `4611686018427387905|4294967297`) % `Int|Int32`)
        (`Place` % `Int32|UInt|UInt8`)
        `cld|mod1|min|max`(`Place`, `2..4`)
        """,
    )
    g.leaves["Element"] = ["xs[`@Counter`]", "ys[`@Counter`]", "`xs|ys`[`Place`]", "grid[`Place`, `1|w + 1`]"]
    g.add("Element", "grid[`Place`]\ngrid[`Place`, `Place`]\n`xs|ys`[`Place`]\n`xs|ys`[`end|1|w + 1`]")
    g.add("Term", "`Element`\n`Element`\n(`Element` `+|-|*` `Element`)\n(`Place` % Int)\n`Int`\ncell.value")
    g.add("Test", "`Place` `<|<=|>|!=` `Limit`\n1 <= `Place` <= `Limit`\n`Element` > `1..9`\nw > 1\n`Bool`")


def add_sweeps(g: Grammar) -> None:
    g.add("Step", "total `+=|⊻=` `Term`\n`Element` `=|+=` `Term`\n`=Int` += `Term`\n`=Float64` += `Term`", 4)
    g.add(
        "Step",
        """
        `Test` && (`Element` = `Term`)
        `Test` && `break|continue`
        `Test` && return total
        total += `Test` ? `Term` : `Term`
        1 <= `Place:e` <= length(xs) && (@inbounds xs[`e`] += `1..9`)
        `Test` && ys isa Vector && length(xs) in 1:40 && `pop!(xs)|push!(xs, 5)|popfirst!(xs)|resize!(xs, 1)`
        cell.value `-= 1|= total & 7`
        `=Mixed` = `Mixed`
        for `~Counter:j` in `Turns` ;; `!`total += `Term` ;; `Element` += `Term` ;; end
        """,
    )
    g.add("Turns", "`1|1|1|2|w`:`Limit`\n`eachindex(xs)|axes(grid, 1)|Base.OneTo(n)|1:n|1:n - 1|2:n - 1`", 3)
    g.add("Turns", "`Limit`:-1:`1|2`\n1:`2|w + 1`:`Limit`\nInt32(1):Int32(`Limit`)\nfar - 2:far")
    g.add("Sweep", "for `~Counter:i` in `Turns` ;; `!``Step` ;; `Step` ;; end", 4)
    g.add(
        "Sweep",
        """
        for `~Counter:i` in `Turns` ;; `!``Step` ;; end
        for `~Counter:j` in 1:w + 1, `~Counter:i` in `Turns` ;; `!`grid[`i`, `j`] += `Term` ;; `Step` ;; end
        `~Counter:i` = 0 ;; while `i` < min(`Limit`, 50) ;; `i` += `1|1|2` ;; `!``Step` ;; `Step` ;; end ;; total += `i`
        @simd for `~Counter:i` in 1:`Limit` ;; `!`total += `Element` ;; end
        w == 3 && n == 4 && for i in w:65536 + `1..4` ;; total += `i|i >> 3|xs[i >> 14 + 1]|xs[i & 3 + 1]` ;; end
        """,
    )


def add_loops(g: Grammar) -> None:
    add_indices(g)
    add_sweeps(g)
    g.add(
        "Global",
        """
        `loose|other` `=|+=` `Mixed`
        `=Mixed` = `loose|other` + `Mixed`
        turn == `2..3` && unsettle(`Mixed`)
        `Bool` && (`loose|other` = `Mixed`)
        items[mod1(turn, `3..4`)] += whole(`loose|other`)
        `Bool` && (items = [turn, `Int`, 3])
        typed += `Int`
        """,
    )

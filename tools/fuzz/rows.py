"""Short kernels that aim at the forms in which the CPU vectorises a row of threads.

Those are the interior of a stencil, loops that threads leave at different turns, guards that threads wait out, and
atomic additions to one place.
"""

from .grammar import Grammar

STORE = "1 <= own <= length(line) && (line[own] += `s` + `u` + whole(`x`))\n"
STENCILS = [
    f"`s` = `Stencil` + 3 * `Stencil`\n{STORE}",
    f"`Edge` || return\n`s` = `Stencil`\n{STORE}",
    f"if `Edge`\n`s` = `Stencil`\nelse\n`Phase`\nend\n{STORE}",
    "if g <= `n|length(strided)`\nstrided[g] = `Stencil` - `Stencil`\n`Phase`\nend\n",
]
PHASES = [f"`Phase`\n`Phase`\n{STORE}", f"`Edge` || return\n`Phase`\n`Phase`\n`Phase`\n{STORE}"]


def add_stencils(g: Grammar) -> None:
    g.leaves["Near"] = ["g", "i", "(`g|i|Int(i)` `+|-` `1|1|2|w|Int32(1)`)", "(n + 1 - g)", "(2g - `1|w`)", "t.x"]
    g.leaves["Period"] = ["length(a)", "size(m, 1)", "`32|33|40|Int32(36)|UInt(32)|UInt32(35)`", "max(n ÷ 2, 1)"]
    g.leaves["Edge"] = ["(g <= n)", "(1 < `g|i` < n)", "(`Near` `<|<=|>|>=|==|!=` `1|2|w|n|n - 1|Int32(3)`)"]
    g.leaves["Stencil"] = ["1", "Int(a[`Inside`])", "(`Folding` % Int)"]
    g.add("Near", "(`Near` + `far|far % Int32|2147483500|typemax(Int) - 99`)\n(`Near` % `UInt|UInt32|Int8`)")
    g.add("Near", "(`Near` `+|-` `1|3|n|t.y`)", 3)
    g.add("Edge", "(`Edge` && `Edge`)\n(`Edge` || `Edge`)\n(`Edge` & `Edge`)\n!`Edge`\n(`Near` < `Near`)\n`Guard`")
    g.add("Folding", "`div|rem|mod|mod1|fld|cld|fld1`(`Near`, `Period`)\n`min|max`(`Near`, `Period`)")
    g.add("Folding", "div(`Near`, `Period`)\nrem(`Near`, `Period`)\nrem(div(`Near`, `Period`), 3)")
    g.add(
        "Inside",
        """
        clamp(`Near` % Int, 1, length(a))
        mod1(`Near` % Int, length(a))
        max(min(`Near` % Int, `n|length(a)`), 1)
        (g `== 1|<= 1|< 2` ? length(a) : min(g - 1, length(a)))
        (g `>= length(a)|> length(a) - 1` ? 1 : g + 1)
        """,
    )
    g.add(
        "Stencil",
        """
        (`Edge` ? `Stencil` : `Stencil`)
        ifelse(`Edge`, `Stencil`, `Stencil`)
        (`Stencil` `+|-|*` `Stencil`)
        (1 < g < length(a) ? Int(a[g + `-1..1`]) : `Stencil`)
        m[clamp(i + `-1..1`, 1, size(m, 1)), mod1(j + `-1..1`, size(m, 2))]
        (g <= `2|3` * size(m, 1) ? evalpoly(99, Tuple(CartesianIndices((size(m, 1), 3))[g])) : 0)
        (g <= 120 ? sum(Tuple(CartesianIndices((`40, 3|33, 2, 2|60, 2`))[g]) .* `1..9`) : `Stencil`)
        whole(`Float32|Float64`(`Near`) `/ 4|+ 0.5f0`)
        """,
    )


def add_phases(g: Grammar) -> None:
    g.leaves["Pure"] = ["`@Int`", "`1..9`", "g", "w", "far"]
    g.add("Pure", "(`Pure` `+|-|*|⊻` `Pure`)\n(`Pure` `>>|÷|%|&` `1..7`)\nifelse(`Pure` > `Pure`, `Pure`, `Pure`)")
    g.add("Leave", "`Pure` `& 7 == 3|% 5 == 1|> 40` && `break|break|return|throw(DomainError(1))`\nnothing\nnothing")
    g.add(
        "Update",
        """
        `=Int` `=|+=` `Pure`
        `=Int32` += `Pure` % Int32
        `=Float32` = `@Float32` `/ 3|+ 0.25f0|* 2`
        `=Float32` = sqrt(abs(`@Float32`))
        `=Bool` = `Pure` > `Pure`
        `=Int:p`, `=Int:q` = `q`, `p` + 1
        """,
    )
    g.leaves["Simple"] = ["`Update`", "`=Int` += `Stencil`", "`Store`", "tally!(at, counts, `1|2|w + 1`, `Int32`)"]
    g.add("Simple", "`Edge` && tally!(at, counts, `1..5`, `Pure` % Int32)\nraise!(at, counts, 6, `Int32`)")
    g.add("Simple", "if `Edge` ;; `Simple` ;; `Simple` ;; end\nif `Edge` ;; `Update` ;; end", 2)
    g.add(
        "Phase",
        """
        `Simple`
        if `Edge` ;; `Simple` ;; `Update` ;; end
        if `Edge` ;; `Simple` ;; else ;; `Simple` ;; end
        for `~Int:r` in `Uniform` ;; `!`if `Near` `+|-` `r` `<=|>` `n|3` ;; `Simple` ;; end ;; `Simple` ;; end
        for `~Int:r` in `1:g & 3|Int(g):stride:n` ;; `!``Simple` ;; `Simple` ;; end
        for `~Int:r` in 1:g & 3 ;; `!`tally!(at, counts, `1..5`, `Pure` % Int32) ;; `Simple` ;; end
        `-Int:r` = `Pure` & 15 ;; while `r` < 16 ;; `!``Leave` ;; `Update` ;; `r` += `1..3` ;; end
        `-Int:r` = 0 ;; while `!``Pure` % 7 != 2 && (`r` += 1) < 9 ;; `Update` ;; `Leave` ;; end ;; `=Int` += `r`
        for `~Int:r` in 1:`Pure` & 7 ;; `!``Update` ;; `Leave` ;; `Update` ;; end
        """,
    )


def add_rows(g: Grammar) -> None:
    add_stencils(g)
    add_phases(g)

"""Kernels without races, which emulation.jl runs both on the device and on the host.

Threads only read `a`, `b` and `m`. Each element of the other arrays has one writer: `line` by global index, `cube` by
coordinates, `rows` by row, `strided` by grid stride, and the shared `tile` by index in the block. `counts` is atomic.
In some launches `twin` is `line` itself. `far` is a number near the edge of some integer type.
"""

import random

from .grammar import STATEMENT, Grammar
from .rows import PHASES, STENCILS, add_rows
from .scalars import scalar_grammar
from .slices import SLICE_FUNCTIONS, SLICING, add_slices

START = """function kernel(at, line, cube, rows, strided, counts, twin, a, b, m, n, w, far)
t, block, size_, grid = thread_index(at), block_index(at), block_size(at), grid_size(at)
i = (block.x - `1|Int32(1)`) * size_.x + t.x
j = (block.y - `1|Int32(1)`) * size_.y + t.y
k = (block.z - 1) * size_.z + t.z
width = size_.x * size_.y * size_.z
lane = t.x + size_.x * (t.y - 1 + size_.y * (t.z - 1))
"""
# In a grid of one dimension, the usual index is unique by itself.
FLAT = "g = i\nstride = size_.x * grid.x\n"
SOLID = """g = i + size_.x * grid.x * (j - 1 + size_.y * grid.y * (k - 1))
stride = width * grid.x * grid.y * grid.z
"""
VARIABLES = """own = `g|g|g|g + 1|g - 1|2g|2g - 1|n - g + 1|g + w`
`+Int:s` = Int(g); `+Int32:u` = t.x; `+Float32:x` = 1f0; `+Float64:y` = 0.5; `+Mixed:v` = 0; `+Bool:c` = isodd(g)`!`
"""
RESULTS = """if g <= size(rows, 1)
rows[g, 1] += `s` + `u` + whole(`x`) + whole(`y`) + whole(`v`) + `c`
end
"""
# A barrier is reached by all of a block's threads, and stands between each use of the tile and the next.
EXCHANGE = "tile[lane] = `Int`\nbarrier(at)\n`s` += tile[`Neighbour`]\nbarrier(at)\n"
REDUCTION = """tile[lane] = `Int`
step = `1|2`
while step < width
barrier(at)
if (lane - 1) % (2step) == 0 && lane + step <= width
tile[lane] += tile[lane + step]
end
step *= 2
end
barrier(at)
`s` += tile[1]
"""
HALVING = """tile[lane] = `Int`
step = `64|Int32(64)|nextpow(2, width) ÷ 2`
while step `>= 1|> 0`
barrier(at)
if lane <= step && lane + step <= width
tile[lane] `+=|-=` tile[lane + step]
end
step `÷= 2|>>= 1`
end
barrier(at)
`s` += tile[1]
"""
SCAN = """tile[lane] = `Int`
for step in `(1, 2, 4)|1:w|1:2:width ÷ 8`
barrier(at)
before = lane > step ? tile[lane - step] : `0..1`
barrier(at)
`lane > step && |`(tile[lane] += before)
end
`s` += tile[lane]
"""
TILE = "tile = `shared_tile|shared_tile|dynamic_tile`(at)\n"
BODIES = [
    "`body`",
    "`body`",
    "if `Guard`\n`body`end\n",
    "`Guard` || return\n`body`",
    f"{TILE}`body`{EXCHANGE}`body`",
    f"{TILE}for `~Int:r` in `Uniform`\n`body`{EXCHANGE}end\n",
    f"{TILE}if `block.x|n|w` > `1..3`\n`body`{EXCHANGE}end\n`body`",
    *[f"{TILE}`body`{ending}" for ending in (REDUCTION, HALVING, SCAN)],
    f"{TILE}for `~Int:e` in Int(g):stride:n\n`s` += a[`e`]\n`loop`end\n`^`{HALVING}",
    f"{TILE}for `~Int:r` in (block.x - 1) * width:stride:n\n`body`{EXCHANGE}end\n",
]
SHUFFLES = """`s` = shuffle_xor(at, `Total`, `1..31`)
for by in `(16, 8, 4, 2, 1)|1:w`
`s` += `shuffle_down|shuffle_up`(at, `Total`, by)
end
`s` += `Exchanged`
`body`"""
# Maps and stencils, which have no loops and so are the kernels that get fused and coarsened.
SHORT_BODIES = [
    "if 1 <= own <= `n|length(line)`\nline[own] `=|+=` `Read`\nend\n",
    "`Guard` || return\nr = `Read` + `Int`\n1 <= own <= length(line) && (@inbounds line[own] = r)\n",
    "`Guard` || return\n`Store`\n`Store`\n",
    "if `Guard`\n`Store`\nelse\n`Store`\nend\n",
    "`Store`\n",
    "if i <= size(cube, 1) && j <= size(cube, 2) && k <= size(cube, 3)\ncube[i, j, k] `=|+=` `Read`\nend\n",
    "if 1 < i < size(m, 1) && j < size(m, 2) && checkbounds(Bool, cube, i, j, k)\n"
    "cube[i, j, k] = m[i + `-1..1`, j + `0..1`] + `Read`\nend\n",
]


# Each kind of body, with the layouts in emulation.jl that it is launched in.
COMMON_LAYOUTS = ["line", "long", "long", "plane", "flat", "solid"]
KINDS = [
    *[(body + RESULTS, COMMON_LAYOUTS) for body in BODIES],
    *[(SHUFFLES + RESULTS, ["warps"]), (SLICING + RESULTS, ["few"])] * 2,
    *[(body, [*COMMON_LAYOUTS, "tall", "tall", "tall"]) for body in SHORT_BODIES],
    *[(body, ["wide", "wide", "long", "broad"]) for body in STENCILS * 2],
    *[(body, ["wide", "line", "long", "broad"]) for body in PHASES * 3],
]
LINEAR_LAYOUTS = ("line", "long", "wide", "warps", "few")


def sections(seed: int) -> list[str]:
    dice = random.Random(-seed)
    body, layouts = dice.choice(KINDS)
    layout = dice.choice(layouts)
    functions = "using Main.Harness, Main.Emulation\n" + SLICE_FUNCTIONS * (SLICING in body)
    start = START + (FLAT if layout in LINEAR_LAYOUTS else SOLID) + VARIABLES
    launch = f"compare_launches(kernel, {seed}, :{layout}, {str(TILE in body or SHUFFLES in body).lower()})\n"
    return [f"{functions}{start}{body}return\nend\n{launch}"]


def add_indices(g: Grammar) -> None:
    g.leaves["Affine"] = ["g", "g", "i", "j", "t.x", "lane", "(g `+|-` `1..2`)"]
    g.leaves["Bound"] = ["n", "n", "w", "length(a)", "size(m, 1)", "size(m, 2)", "`1..40`"]
    g.leaves["Neighbour"] = ["lane", "1", "width - lane + 1", "mod1(lane + `1..5`, width)", "max(lane - 1, 1)"]
    g.leaves["Uniform"] = ["1:2", "1:w", "w:-1:1", "1:block.x", "0:2:w", "1:size(rows, 2)"]
    g.leaves["Guard"] = ["(g <= n)", "(`Affine` `<|<=|>|>=` `Bound`)"]
    g.leaves["Int"] += ["Int(`Affine`)", "Int(`Bound`)", "Int(block.x)"] * 4
    g.leaves["Int"] += ["far", "(far `+|-` `Affine`)", "(`Affine` * far)"] * 2
    g.leaves["Int32"] += ["t.x", "t.y", "block.x", "size_.x"] * 2
    g.leaves["Bool"] += ["`Guard`"] * 3
    g.leaves["Unsigned"] = ["(`Affine` % `UInt|UInt32`)", "(`Bound` % UInt)"]
    g.add("Unsigned", "(`Unsigned` `+|-|-|*|&` `Unsigned`)\n~`Unsigned`")
    g.add("Bound", "(`Bound` `+|-` `1..2`)\n(`Bound` ÷ 2)\nmin(`Bound`, `Bound`)\n(`Bound` % `Int32|UInt32`)")
    g.add(
        "Affine",
        """
        (`Affine` `+|-` `Affine`)
        (`Affine` `+|-` `Bound`)
        (`Bound` - `Affine`)
        (`2|3|-1|w|Int32(2)` * `Affine`)
        (`Affine` + `@Int`)
        (`Affine` % `Int32|UInt32|Int8|UInt8`)
        (`Affine` `÷|%|>>|&` `1..4`)
        (`Affine` * `1073741824|Int32(1073741824)|4611686018427387904`)
        (`Affine` + `typemax(Int32) - Int32(9)|2147483640|typemax(Int) - 9`)
        (`Affine` `+|-` `far|far % Int32|far % UInt32`)
        ((`Affine` + `far|far % Int32`) - far)
        ((`Affine` * far) `÷ max(far, 1)|>> 30|% 7`)
        `min|max|fld1|mod1|cld`(`Affine`, `1..9`)
        (`Affine` << `1|2|w|28`)
        ifelse(`Guard`, `Affine`, `Affine`)
        abs(`Affine` - `Bound`)
        """,
    )
    g.add(
        "Guard",
        """
        (`Affine` `<|<=|>|>=|==|!=` `Bound`)
        (`Bound` `<|<=|>|>=` `Affine`)
        (`0..2` `<|<=` `Affine` `<|<=` `Bound`)
        (`Guard` && `Guard`)
        (`Guard` || `Guard`)
        (`Guard` & `Guard`)
        !`Guard`
        (`Affine` in 2:`Bound`)
        (i <= size(m, 1) && j <= size(m, 2))
        (`Affine` `<|<=|>|==` `Affine`)
        (`Unsigned` `<|<=` `Unsigned`)
        (`Affine` + far `<|<=|>` `Bound` + far)
        ((`Affine` - 1) % `UInt|UInt32` < `Bound` % `UInt|UInt32`)
        """,
    )


def add_reads(g: Grammar) -> None:
    g.leaves["Read"] = ["1", "a[min(`g|i`, length(a))]", "`i|j|g|t.x|t.y|block.x|block.y|grid.x|grid.y|w`"]
    g.add("Read", "(`Read` `+|-|*` `Read`)\n(`Guard` ? `Read` : `Read`)\n`Int32`\n(`Affine` % Int)")
    g.add(
        "Store",
        """
        1 <= own <= length(line) && (`line|twin`[own] `=|+=` `Read`)
        1 <= own <= length(line) && (line[own] = `Read`; twin[own] `+= line[own]|*= 2`)
        g <= size(rows, 1) && (rows[g, `1..4`] `=|+=` `Read`)
        g <= `n|length(strided)` && (strided[g] `=|+=` `Read`)
        checkbounds(Bool, cube, i, j, k) && (cube[i, j, k] `=|+=` `Read`)
        """,
    )
    # These can't throw, which would leave a shuffle or a vote without one of its lanes.
    g.add("Total", "Int(`Affine` % Int32)\n`@Int`\n(`Guard` ? `@Int` : far)")
    g.add("Exchanged", "shuffle_from(at, `Total`, `1|32|mod1(g + w, 32)`)\n`ballot|barrier_count`(at, `Guard`)\n0")
    for kind, array in (("Int32", "a"), ("Float32", "b")):
        g.add(
            kind,
            """
            (1 <= `Affine:e` <= length($A) ? $A[`e`] : `$T`)
            (checkbounds(Bool, $A, `Affine:e`) ? @inbounds($A[`e`]) : `$T`)
            (1 < g < `n|length($A)` ? $A[g + `-1..1`] : `$T`)
            (`0..1` < `Affine:e` `<|<=` `n|length($A)` ? $A[`e` + `-1..1`] : `$T`)
            $A[clamp(`Int`, 1, length($A))]
            $A[mod1(`Int`, length($A))]
            $A[min(g, `n|length($A)`)]
            """,
            2,
            A=[array],
            T=[kind],
        )
    g.add(
        "Int",
        """
        (i <= size(m, 1) && j <= size(m, 2) ? m[i, j] : `Int`)
        (1 < i < size(m, 1) && j < size(m, 2) ? m[i + `-1..1`, j + `0..1`] : `Int`)
        (checkbounds(Bool, m, `Affine:e`, `Affine:f`) ? m[`e`, `f`] : `Int`)
        (g <= length(m) ? m[g] : `Int`)
        (i <= size(m, 1) ? sum(view(m, i, :)) : `Int`)
        (i <= size(m, 1) ? sum(m[i, :] .* `Int`) : `Int`)
        (1 <= own <= length(line) ? `line|twin`[own] : `Int`)
        (w == `0..4` && `Guard` ? m[`i|1`, `j|1`] : `Int`)
        opaque(`Int`)
        ((Int128(`Unsigned`) >> `0|60|64`) % Int)
        ((`Unsigned` `>> 40|÷ 3|% 7`) % Int)
        ((Int128(`Int`) * `Int` >> `0..70`) % Int)
        whole(Float32(Float16(`Float32`) `+|-|/` Float16(`Float32`)))
        Int(`Int32`)
        """,
        2,
    )


def add_statements(g: Grammar) -> None:
    g.add(
        STATEMENT,
        """
        1 <= own <= length(line) && (line[own] `=|+=` `Int`)
        `-Int:r` = whole(`Mixed`) ;; 1 <= own <= length(line) && (@inbounds line[own] += `r`)
        0 < own `<|<=` n && (line[own] += `Integer` % Int)
        checkbounds(Bool, cube, i, j, k) && (cube[i, j, k] `=|+=` `Float32`)
        i <= size(cube, 1) && j <= size(cube, 2) && k <= size(cube, 3) && (cube[i, j, k] = `Float32`)
        g <= size(rows, 1) && (rows[g, mod1(`Int`, size(rows, 2))] += `Int`)
        g <= size(rows, 1) && (view(rows, g, :) .+= `Int`)
        `Store`
        tally!(at, counts, mod1(`Int`, 5), `Int32`)
        `=Int` += `Int32`
        `=Float32` += `Float32`
        """,
        4,
    )
    g.add(STATEMENT, "raise!(at, counts, 6, `Int32`)")
    g.add(STATEMENT, "w == `0..4` && `Guard` && throw(DomainError(`Int`))")
    g.add(STATEMENT, "`Guard` || return\n`Bool` && `Bool` && return", 2)
    g.add(
        "Compound",
        """
        if `Guard` ;; `block`end
        if `Guard` ;; `block`else ;; `block`end
        if `block.x|w|n` `>|==` `1..3` ;; `block`end
        for `~Int:r` in `Uniform` ;; `loop`end
        for `~Int:e` in Int(g):stride:`n|length(strided)` ;; `loop`strided[`e`] += `Int` ;; end
        for `~Int:e` in Int(g):stride:length(strided) ;; strided[`e`] = `!``Int` + a[min(`e`, length(a))] ;; end
        `-Int:e` = Int(g) ;; while `e` <= length(strided) ;; `body`strided[`e`] += `Int` ;; `e` += stride ;; end
        for `~Int:e` in Int(g):stride:n ;; strided[`e`] += a[`e`] ;; `loop`end
        `-Int:e` = Int(g) ;; while `e` `<|<=` `Bound` % 99 ;; `e` += `width|stride|3` ;; end ;; `=Int` += `e`
        for `~Int:r` in far:far + `0..3` ;; `loop`end
        g <= size(rows, 1) && for `~Int:r` in `axes(rows, 2)|1:w` ;; `loop`rows[g, `r`] += `Int` ;; end
        for `~Int:r` in `1:w|1:min(g, 5)|max(g - 2, 1):min(g + 2, n)` ;; `=Int32` += a[`r`] ;; `loop`end
        """,
        3,
    )


def kernel_grammar() -> Grammar:
    g = scalar_grammar()
    add_indices(g)
    add_reads(g)
    add_rows(g)
    add_slices(g)
    add_statements(g)
    return g

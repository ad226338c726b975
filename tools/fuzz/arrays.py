"""Array programs: views, broadcasts, reductions and joins, which must give the same on an Array and on a CuArray.

Each kind has one shape, and its elements are integers of any width, so that the order of a reduction does not matter.
"""

from .grammar import STATEMENT, Grammar

SHAPES = {"Four": "4", "Three": "3", "Tall": "4, 3", "Wide": "3, 4", "Cube": "4, 3, 2"}

SECTIONS = [
    """using Main.Harness, Main.Arrays
function main()
`+Four:u` = sample(Int, 1, 4); `+Three:v` = sample(Int32, 2, 3); `+Tall:a` = sample(`Int|Int32`, 3, 4, 3)
`+Wide:b` = sample(`Int|Int8`, 4, 3, 4); `+Cube:c` = sample(Int, 5, 4, 3, 2)
`body`foreach(display_array, (`u`, `v`, `a`, `b`, `c`))
end
report(main)
"""
]

SHAPED = {
    "Four": """
        `Tall`[:, `1..3`]
        view(`Tall`, :, `1..3`)
        view(`Wide`, `1..3`, :)
        view(`Cube`, `4:-1:1|:|1:4`, `1..3`, `1..2`)
        view(`Tall`, `1:3:12|2:5|12:-2:6`)
        `Cube`[[`1..24`, `1..24`, `1..24`, `1..24`]]
        vec(`sum|maximum|prod`(`Tall`; dims=2))
        dropdims(`sum|minimum`(`Cube`; dims=(2, 3)); dims=(2, 3))
        vcat(`Three`, `Four`[2:2])
        `sort|reverse|cumsum`(copy(`Four`))
        sortperm(copy(`Four`); rev=`true|false`)
        circshift(copy(`Four`), `-5..5`)
        (`Four` .+ (`1:4|4:-1:1|(1, 2, 3, 4)`))
        """,
    "Three": """
        `Four`[`2:end|1:3|end:-1:2|[4, 1, 1]`]
        view(`Four`, `2:4|3:-1:1|[1, 4, 2]`)
        `Tall`[`1..4`, :]
        `Four`[[true, false, true, true]]
        vec(`sum|minimum`(abs, `Tall`; dims=1))
        diff(copy(`Four`) .+ 0)
        accumulate(`max|+`, `Three` .+ 0)
        """,
    "Tall": """
        `transpose|adjoint|permutedims`(`Wide`)
        reshape(`Wide`, `4, 3|:, 3|(4, :)`)
        view(`Cube`, :, :, `1..2`)
        view(`Tall`, `4:-1:1|:|[2, 1, 4, 3]`, `3:-1:1|:|1:3`)
        `Tall`[[`1..4`, 2, 3, `1..4`], `:|[3, 1, 2]`]
        (`Four` `.+|.*|.<` `Three`')
        (`Tall` `.+|.-|.*` `Four`)
        (`Tall` .- `sum|maximum`(`Tall`; dims=`1|2|(1, 2)|3`))
        hcat(`Four`, `Tall`[:, 2:3])
        repeat(copy(`Four`), 1, 3)
        `cumsum|reverse|sort`(`Tall` .+ 0; dims=`1..2`)
        dropdims(mapreduce(`abs|abs2|-`, `+|max`, `Cube` .+ 0; dims=3); dims=3)
        """,
    "Wide": """
        `transpose|adjoint|permutedims`(`Tall`)
        PermutedDimsArray(`Tall`, (2, 1))
        reshape(`Tall`, 3, 4)
        view(reshape(`Cube`, 6, 4), `1:2:6|2:4`, :)
        vcat(`Four`', `Wide`[1:2, :])
        """,
    "Cube": """
        cat(`Tall`, `Tall`; dims=3)
        (`Cube` `.+|.*` `Tall`)
        (`Cube` .- `Three`')
        permutedims(reshape(`Cube`, 2, 4, 3), (2, 3, 1))
        view(`Cube`, :, `:|3:-1:1`, `2:-1:1|:`)
        """,
}

ANY_SHAPE = """
    (`$T` `.+|.-|.*|.<|.==|.&` `$T`)
    (`$T` `.+|.*|.>` `Scalar`)
    `max|min|xor`.(`$T`, `$T`)
    ifelse.(`$T` .> `Scalar`, `$T` .% Int, `Scalar`)
    (`$T` .% `Int8|Int32|Int`)
    map(`+|max`, `$T`, `$T`)
    map(x -> 2x - 1, `$T`)
    trunc.(Int, (`$T` .& 255) ./ `2|4f0`)
    (`$T` `+|-` `$T`)
    (`2..3` * `$T`)
    `copy|-`(`$T`)
    """

STATEMENTS = """
    display_array(`$T`)
    display_array(`$T`)
    note(`Scalar`)
    `+$T:x` = `$T` .+ `0|Int8(0)` .* 1
    `@$T:x` .= `$T` .% eltype(`x`)
    `@$T:x` .+= `$T` .% eltype(`x`)
    """

STORES = """
    `@Tall:x`[:, `1..3`] `=|.=` `Four` .% eltype(`x`)
    `@Tall:x`[`1..4`, :] `=|.=|.+=` `Three` .% eltype(`x`)
    `@Four:x`[`1:3|2:4`] .= view(`x`, `1:3|2:4|4:-1:2`)
    `@Four:x`[[4, 1, 2]] `=|.=` `Three` .% eltype(`x`)
    `@Tall:x`[`Tall` .> `Scalar`] .= `0..9`
    `@Wide:x`' .= `Tall` .% eltype(`x`)
    fill!(view(`@Cube`, `1:2|:|2:2:4`, `1..3`, :), `0..9`)
    copyto!(`@Wide:x`, `Tall` .% eltype(`x`))
    display_array(`Tall`[`Tall` .> `Scalar`])
    display_array(findall(>(`Scalar`), `Four`))
    """


def array_grammar() -> Grammar:
    g = Grammar()
    g.leaves["Scalar"] = ["1", "`0..9`"]
    for kind, shape in SHAPES.items():
        g.leaves[kind] = [f"sample(Int, 0, {shape})", f"sample(`Int|Int32|Int8`, `1..99`, {shape})"]
        g.add(kind, SHAPED[kind], 2)
    g.add("$T", ANY_SHAPE, T=SHAPES)
    g.add("Scalar", "Int(`sum|maximum|minimum`(`$T`))\ncount(>(`Scalar`), `$T`)\nInt(`$T` == `$T`)", T=SHAPES)
    g.add("Scalar", "argmax(`Four`)\nfindmin(`Tall`)[2][`1..2`]\nInt(`any|all`(>(0), `Wide`))")
    g.add(STATEMENT, STATEMENTS, T=SHAPES)
    g.add(STATEMENT, STORES, 2)
    g.add("Compound", "for _ in 1:2 ;; `body`end")
    return g

"""Array programs: views, broadcasts, reductions and joins, which must give the same on an Array and on a CuArray.

Each kind has one shape, in terms of the program's N and of M = N - 1. Elements are integers of any width, so that the
order of a reduction does not matter.
"""

from .grammar import STATEMENT, Grammar

SHAPES = {"Long": "N", "Short": "M", "Tall": "N, M", "Wide": "M, N", "Cube": "N, M, 2"}

# The larger sizes pass a warp, a block, and the size from which the kernels for large arrays are used.
SMALL_SIZES, ALL_SIZES = "`4|4|5`", "`4|4|4|4|5|8|17|33|66|92`"

PROGRAM = """using Main.Harness, Main.Arrays
const N = SIZES
const M = N - 1
function main()
`+Long:u` = sample(Int, 1, N); `+Short:v` = sample(Int32, 2, M); `+Tall:a` = sample(`Int|Int32`, 3, N, M)
`+Wide:b` = sample(`Int|Int8`, 4, M, N); `+Cube:c` = sample(Int, 5, N, M, 2)
`body`foreach(display_array, (`u`, `v`, `a`, `b`, `c`))
end
report(main)
"""

SHAPED = {
    "Long": """
        `Tall`[:, `1..3`]
        view(`Tall`, :, `1..3`)
        view(`Wide`, `1..3`, :)
        view(`Cube`, `N:-1:1|:|1:N`, `1..3`, `1..2`)
        view(`Tall`, `1:M:N*M|2:N+1|2N+4:-2:6`)
        `Cube`[indices(`1..24`, N, 2N * M)]
        vec(`sum|maximum|prod`(`Tall`; dims=2))
        dropdims(`sum|minimum`(`Cube`; dims=(2, 3)); dims=(2, 3))
        vcat(`Short`, `Long`[2:2])
        `sort|reverse|cumsum`(copy(`Long`))
        sortperm(copy(`Long`); rev=`true|false`)
        circshift(copy(`Long`), `-5..5`)
        (`Long` .+ (`1:N|N:-1:1|(3,)`))
        """,
    "Short": """
        `Long`[`2:end|1:M|end:-1:2|indices(2, M, N)`]
        view(`Long`, `2:N|M:-1:1|indices(3, M, N)`)
        `Tall`[`1..4`, :]
        `Long`[(1:N) .!= `1..4`]
        vec(`sum|minimum`(abs, `Tall`; dims=1))
        diff(copy(`Long`) .+ 0)
        accumulate(`max|+`, `Short` .+ 0)
        """,
    "Tall": """
        `transpose|adjoint|permutedims`(`Wide`)
        reshape(`Wide`, `N, M|:, M|(N, :)`)
        view(`Cube`, :, :, `1..2`)
        view(`Tall`, `N:-1:1|:|indices(M, N, N)`, `M:-1:1|:|1:M`)
        `Tall`[indices(`1..4`, N, N), `:|indices(2, M, M)`]
        (`Long` `.+|.*|.<` `Short`')
        (`Tall` `.+|.-|.*` `Long`)
        (`Tall` .- `sum|maximum`(`Tall`; dims=`1|2|(1, 2)|3`))
        hcat(`Long`, `Tall`[:, 2:M])
        repeat(copy(`Long`), 1, M)
        `cumsum|reverse|sort`(`Tall` .+ 0; dims=`1..2`)
        reshape(`sort|sortperm|cumsum|reverse`(vec(copy(`Wide`))), N, M)
        dropdims(mapreduce(`abs|abs2|-`, `+|max`, `Cube` .+ 0; dims=3); dims=3)
        """,
    "Wide": """
        `transpose|adjoint|permutedims`(`Tall`)
        PermutedDimsArray(`Tall`, (2, 1))
        reshape(`Tall`, M, N)
        view(reshape(`Cube`, 2M, N), `1:2:2M|2:N`, :)
        vcat(`Long`', `Wide`[2:M, :])
        """,
    "Cube": """
        cat(`Tall`, `Tall`; dims=3)
        (`Cube` `.+|.*` `Tall`)
        (`Cube` .- `Short`')
        permutedims(reshape(`Cube`, 2, N, M), (2, 3, 1))
        view(`Cube`, :, `:|M:-1:1`, `2:-1:1|:`)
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
    `@Tall:x`[:, `1..3`] `=|.=` `Long` .% eltype(`x`)
    `@Tall:x`[`1..4`, :] `=|.=|.+=` `Short` .% eltype(`x`)
    `@Long:x`[`1:M|2:N`] .= view(`x`, `1:M|2:N|N:-1:2`)
    `@Long:x`[indices(M, M, N)] `=|.=` `Short` .% eltype(`x`)
    `@Tall:x`[`Tall` .> `Scalar`] .= `0..9`
    `@Wide:x`' .= `Tall` .% eltype(`x`)
    fill!(view(`@Cube`, `1:2|:|2:2:4`, `1..3`, :), `0..9`)
    copyto!(`@Wide:x`, `Tall` .% eltype(`x`))
    display_array(`Tall`[`Tall` .> `Scalar`])
    display_array(findall(>(`Scalar`), `Long`))
    """


def sections(is_small: bool) -> list[str]:
    return [PROGRAM.replace("SIZES", SMALL_SIZES if is_small else ALL_SIZES)]


def array_grammar() -> Grammar:
    g = Grammar()
    g.leaves["Scalar"] = ["1", "`0..9`"]
    for kind, shape in SHAPES.items():
        g.leaves[kind] = [f"sample(Int, 0, {shape})", f"sample(`Int|Int32|Int8`, `1..99`, {shape})"]
        g.add(kind, SHAPED[kind], 2)
    g.add("$T", ANY_SHAPE, T=SHAPES)
    g.add("Scalar", "Int(`sum|maximum|minimum`(`$T`))\ncount(>(`Scalar`), `$T`)\nInt(`$T` == `$T`)", T=SHAPES)
    g.add("Scalar", "argmax(`Long`)\nfindmin(`Tall`)[2][`1..2`]\nInt(`any|all`(>(0), `Wide`))")
    g.add(STATEMENT, STATEMENTS, T=SHAPES)
    g.add(STATEMENT, STORES, 2)
    g.add("Compound", "for _ in 1:2 ;; `body`end")
    return g

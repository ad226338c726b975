"""Host programs: arrays, mutable objects, closures, recursion, exceptions, globals and redefinition."""

import random

from .grammar import STATEMENT, Grammar
from .loops import SCRIPT, SWEEPS, add_loops
from .scalars import COMMON, INTEGERS, SHAPES, scalar_grammar

# A List changes its length and a Row does not, so only a Row may have views. A Bag holds anything.
OBJECTS = ["List", "Row", "Table", "Bag", "Cell", "Holder", "Text", "Closure"]

HELPER = """using Main.Harness
loose = 1
typed::Int = 2
const shared = Cell(3, nothing)
changing(x) = x + 1
`@inline|@noinline|` function helper(`~Int:a`, `~Mixed:b`, `~List:c`; extra=2)
`+Int:r` = extra
`body`return `Mixed`
end
"""

RECURSIVE = """function recursive(depth, `~Mixed:b`)
depth <= 0 && return `!``Mixed`
`Recursion`
end
"""

MAIN = """function main(`~Int:p`, `~Int:q`, `~Float64:x`, `~Mixed:m`)
`+Int:s` = `p`; `+Int32:t` = `q` % Int32; `+Float64:y` = `x`; `+Float32:z` = Float32(`x`); `+Bool:c` = `p` < `q`
`+Mixed:u` = `m`; `+Maybe:w` = nothing; `+Point:o` = Point(`q`, 1f0); `+Triple:e` = (`p`, `q`, 3)
`+List:l` = [`p`, 2, `q`]; `+Row:row` = [1.0, `x`, 3.0, 4.0, 5.0]; `+Cell:cell` = Cell(`q`, nothing)
`!``+Any:any` = `Any`
for _ in 1:`1|2|2|3`
`loop`end
return `s`, `t`, `y`, `z`, `c`, `u`, `w`, `o`, `e`, `l`, `row`, `cell`, `any`
end
foreach(input -> report(main, input...), INPUTS)
changing(x) = `x - 1|x / 2|x + 1`
report(main, INPUTS[1]...)
"""


def sections(seed: int) -> list[str]:
    return [HELPER, *random.Random(-seed).choice([[RECURSIVE, MAIN], [RECURSIVE, MAIN], [SWEEPS], [SWEEPS], [SCRIPT]])]


def add_objects(g: Grammar) -> None:
    g.leaves |= {
        "List": ["[1]", "Int[`Int`, `Int`, `Int`]"],
        "Row": ["ones(5)", "fill(`Float64`, 5)"],
        "Table": ["ones(Int, 3, 4)", "fill(`Int`, 3, 4)"],
        "Bag": ["Any[1, 2]", "Any[`Thing`, `Thing`]"],
        "Cell": ["Cell(1, nothing)", "Cell(`Int`, nothing)"],
        "Holder": ["Holder([1], 1)", "Holder(`List`, `Maybe`)"],
        "Text": ['"a"', '"`b|cd|é|`"'],
        "Closure": ["identity", "abs", "(`~Int:a` -> `!``Int`)"],
        "Index": ["1", "`1..3`"],
    }
    g.add("Thing", "`$T`", T=["Int", "Maybe", "Duo", "Point", "List", "Cell", "Text", "Holder"])
    g.add("Index", "mod1(`Int`, 3)\nmod1(`Int`, 3)\n(1 + `Bool`)\n`Small`")
    g.add("$T", "(`Bool` ? `$T` : `$T`)\nifelse(`Bool`, `$T`, `$T`)\nopaque(`$T`)", T=OBJECTS)
    g.add("$T", "opaque(`$T`)\nRef(`$T`)[]\n(a=`$T`, b=`Thing`).a", T=["Int", "Float64", "Mixed", "Nest"])
    g.add("List", "copy(`List`)\n`Holder`.list\nmap(`Closure`, `@List` .+ 0)\nInt[`~Int:i` for `i` in `Range`]")
    g.add("Row", "(`Row` `.+|.-|.*` `Row`)\n(`Row` .* `Float64` .+ `Int`)\nreverse(`Row`)")
    g.add("Table", "[`~Int:i` * `~Int:j` + `!``Int` for `i` in 1:3, `j` in 1:4]\n(`Table` .+ `Int`)")
    g.add("Cell", "Cell(`Int`, `Cell`)\nsomething(`Cell`.next, `Cell`)\nshared")
    g.add("Holder", "Holder(`List`, `Maybe`)")
    g.add("Text", 'first(`Text` * `Text`, 6)\nstring(`Integer`)\n"<$(`Int`)>"')
    g.add("Closure", "(`~Int:a` -> `!``Int`)\n(`Closure` ∘ `Closure`)\nBase.Fix1(`+|-|max`, `Int`)")
    g.add("Maybe", "`Holder`.extra\nfindfirst(`isodd|iszero`, `List`)")
    g.add("Float64", "`Row`[`Index`]\n`Row`[`Index` + 2]\n(`Float64` * `Float64`)\nmaximum(view(`Row`, 2:4))")
    g.add("Bool", "(`Cell` === `Cell`)\n(`Text` `==|<|===` `Text`)\n(`Bag`[`1..2`] isa `Int|Number|Cell|Tuple`)")
    g.add(
        "Int",
        """
        `List`[`Index`]
        get(`List`, `Int`, `Int`)
        `length|sum`(`List`)
        `Table`[`Index`, `Index`]
        `Table`[`Index` * 4]
        sum(view(`Table`, :, `Index`))
        `Cell`.value
        `Closure`(`Int`)
        `Closure`(`Int`)
        ncodeunits(`Text`)
        typed
        (`=Int` += `Int`)
        (bump!(`Cell`) + `Cell`.value)
        sum(`~Int:i` -> `!``Int`, 1:3)
        ((Int128(`Int`) * `Int` >> `0..70`) % Int)
        """,
    )
    g.add(
        "Mixed",
        """
        loose
        changing(`Mixed`)
        (`Mixed` * `Mixed`)
        `@After0`helper(`Int`, `Mixed`, `List`)
        `@After0`helper(`Int`, `Mixed`, `List`; extra=`Int`)
        `@After1`recursive(`Small`, `Mixed`)
        """,
        2,
    )
    g.add(
        "Recursion",
        """
        return recursive(depth - 1, `Mixed`)
        return recursive(depth - 1, `Mixed`) + recursive(depth - 2, `Mixed`)
        `-Mixed:r` = recursive(depth - 1, `Mixed`) ;; return `!``Mixed`
        """,
    )


def add_dynamic_values(g: Grammar) -> None:
    """Values of any type at all, types and functions among them. None holds two, which a loop could keep doubling."""
    g.leaves["Type"] = ["Int", "`Float32|Int8|Real|Nothing|Union{Int,Nothing}|Vector|Tuple{Int,Float64}|Type{Int}`"]
    g.leaves["Any"] = [
        "1",
        "`Type`",
        "`Thing`",
        "`Thing`",
        "`:a|:b|'c'|missing|()|sin|Val(2)|1//2|(1:2)|-0.0|Int128(7)`",
    ]
    g.add("Type", "typeof(`Any`)\n(`Bool` ? `Type` : `Type`)\nopaque(`Type`)\npromote_type(Int8, typeof(`Mixed`))")
    g.add(
        "Any",
        """
        (`Bool` ? `Any` : `Any`)
        (`Bool` ? `Any` : `Any`)
        ifelse(`Bool`, `Any`, `Any`)
        opaque(`Any`)
        (`Any`, `Mixed`)
        (`Any`, `Any`, `Any`)[`Index`]
        (; a=`Any`, b=`Int`)
        (`Any` => `Mixed`)
        Some(`Any`)
        something(`Maybe`, Some(`Any`))
        Ref{Any}(`Any`)[]
        Nest{Any}(`Point`, `Any`).item
        Nest(`Point`, `Any`)
        Union{Int,Nothing,Float64}[`Int`, nothing, `Float64`][`Index`]
        Complex(`Int`, `Mixed`)
        last_of(`Any`, `Triple`..., `Any`)
        last_of(`Any`, `List`...)
        ntuple(`~Int:i` -> `!``Mixed`, `Small`)
        map(classify, (`Any`, `Any`))
        (`@Any:a` isa Tuple ? reverse(`a`) : `a` isa Number ? -`a` : `a`)
        (`Bool` ? identity : classify)(`Any`)
        (() -> `Any`)()
        """,
    )
    g.add(
        "Int", "classify(`Any`)\nclassify(`Any`)\ninvoke(classify, Tuple{Any}, `Any`)\n(`Bool` ? `Int` : `Mixed`)::Int"
    )
    g.add("Bool", "(`Any` isa `Type`)\n(`Any` `===|!==` `Any`)\n(`Type` `<:|===|==` `Type`)", 2)
    g.add("Mixed", "(`Bool` ? Int : Float32)(`Small`)\n`zero|one|oneunit`(typeof(`Mixed`))")
    g.add(
        STATEMENT,
        "`+Any:v` = `Any`\n`=Any` = `Any`\nnote(`Any`)\nnote(`@Any`)\n`+Type:T` = `Type`\n`=Type` = `Type`",
        4,
    )
    g.add("Compound", "if `@Any` isa `Type` ;; `block`end\nfor `~Any:x` in (`Any`, `Any`) ;; `loop`end", 2)


def add_statements(g: Grammar) -> None:
    g.add(STATEMENT, "note(`@$T`)", T=INTEGERS + COMMON + SHAPES + OBJECTS[:-1])
    g.add(STATEMENT, "note(`$T`)", 3, T=["Integer", "Mixed", "Bool"])
    g.add(STATEMENT, "`+$T:v` = `$T`\n`=$T` = `$T`", T=OBJECTS)
    g.add(STATEMENT, "`=$T:a`, `=$T:b` = `b`, `a`", T=["List", "Row", "Cell"])
    g.add(
        STATEMENT,
        """
        `@List`[`Index`] `=|+=` `Int`
        length(`@List:l`) < 9 && `push!|pushfirst!`(`l`, `Int`)
        length(`@List:l`) > 2 && `pop!|popfirst!`(`l`)
        `@Row`[`Index`] `=|+=` `Float64`
        `@Row` `.=|.+=` `Row` .- `Float64`
        `@Row`[2:4] .= view(`Row`, `1:3|2:4|3:5|5:-2:1`)
        `@Table`[`Index`, `Index`] = `Int`
        `@Bag`[`1..2`] = `Thing`
        `Cell`.value `=|+=` `Int`
        `Cell`.next = `Bool` ? `Cell` : nothing
        global loose = `Mixed`
        global typed = `Int`
        `Bool` && `Bool` && `Bool` && return `Mixed`
        `Bool` && `Bool` && `Bool` && throw(Thrown(`Thing`))
        local `+Int:v`::Int = `Int32`
        """,
        2,
    )
    g.add(
        "Compound",
        """
        for `~Int:x` in `List` ;; `loop`end
        for (`~Int:i`, `~Float64:x`) in enumerate(`Row`) ;; `loop`end
        for (`~Int:a`, `~Int:b`) in zip(`List`, `Range`) ;; `loop`end
        for `~Int:i` in eachindex(`@List:l`) ;; `=Int` += `l`[`i`] ;; `loop``l`[`i`] = `Int` ;; end
        for `~Int:i` in `Range` ;; `@Row`[`i` + `0..1`] += `@Row`[`i` + `0..2`] ;; end
        for `~Int:i` in 1:3, `~Int:j` in 1:`3..5` ;; `@Table`[`i`, `j`] += `!``Int` ;; end
        for `~Int:i` in 1:`20..230` ;; `=Int` += `!``Int` ;; `=Mixed` = `Mixed` ;; end
        try ;; `block`catch e ;; note(e) ;; `block`end
        try ;; for `~Int:i` in 1:5 ;; `loop``i` == `Small` && error() ;; end ;; `^`catch ;; `block`end
        try ;; `block`finally ;; `body`end
        let `~Int:a` = `Int`, `~Cell:b` = `Cell` ;; `block`end
        foreach(`Range`) do `~Int:i` ;; `body`end
        """,
    )


def host_grammar() -> Grammar:
    g = scalar_grammar()
    add_objects(g)
    add_dynamic_values(g)
    add_statements(g)
    add_loops(g)
    return g

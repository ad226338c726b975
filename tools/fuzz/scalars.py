"""The templates that host programs and kernels share: numbers, unions, tuples, structs and control flow."""

from .grammar import JUMP, STATEMENT, Grammar

SIGNED = ["Int8", "Int16", "Int32", "Int"]
UNSIGNED = ["UInt8", "UInt16", "UInt32", "UInt"]
INTEGERS = SIGNED + UNSIGNED
FLOATS = ["Float32", "Float64"]
COMMON = ["Int", "Int32", "Float32", "Float64", "Bool"]
# A Mixed is a number whose type depends on the path taken, and a Maybe may also be nothing.
SHAPES = ["Mixed", "Maybe", "Duo", "Triple", "Point", "Nest"]


def add_integers(g: Grammar) -> None:
    for t in INTEGERS:
        edges = [f"typemax({t})", f"typemin({t})", f"(typemax({t}) - {t}(`1..9`))", f"(`-9..-1` % {t})"]
        g.leaves[t] = [f"{t}(1)", *[f"{t}(`0..9`)"] * 6, f"(`-99999999999..99999999999` % {t})", *edges]
    g.leaves["Int"] += ["`0..9`"] * 8 + ["(`-4..-1`)", "2147483647", "2147483648", "4294967296"]
    g.leaves["Small"] = ["1", "`0..5`"]
    g.add("Small", "(`Int` & 3)\nmod(`Int`, `2..6`)\nclamp(`Int`, -1, 5)\nInt(`Bool`)")
    g.add("Integer", "`$T`", T=[*INTEGERS, "Int", "Int", "Int", "Int32", "Int32"])
    g.add(
        "$T",
        """
        (`$T` `+|-|*` `$T`)
        (`$T` `+|-` `$T`)
        `xor|min|max|(&)`(`$T`, `$T`)
        (`$T` | `$T`)
        `-|~|abs|sign`(`$T`)
        (`$T` `<<|>>|>>>` `Small`)
        (`$T` `<<|>>|>>>` `Integer`)
        `div|rem|mod|fld|cld|mod1`(`$T`, $T(`1..9`))
        `div|rem|mod|fld|cld`(`$T`, `$T` | $T(1))
        (`Integer` % $T)
        (`Integer` % $T)
        ((`Integer` `+|-|*|&` `Integer`) % $T)
        $T(`Integer` & 127)
        (`Bool` ? `$T` : `$T`)
        ifelse(`Bool`, `$T`, `$T`)
        (`$T` `+|*` `Bool`)
        (whole(`Mixed`) % $T)
        """,
        T=INTEGERS,
    )
    g.add(
        "Int",
        """
        `count_ones|leading_zeros|trailing_zeros`(`Integer`)
        (`Int32` `+|-|*` `Int`)
        Int(`Int32`)
        (`Int` ^ `2..3`)
        whole(`Float32`)
        whole(`Float64`)
        length(`Range`)
        `first|sum`(`Range`)
        `Duo`[1]
        `Triple`[`1..3`]
        `Triple`[mod1(`Int`, 3)]
        `sum|maximum|prod`(`Triple`)
        `min|max|+`(`Triple`...)
        `Point`.x
        which_method(`Maybe`, `Mixed`)
        """,
    )
    g.add("Int", "div(`Int`, `Int`)\nInt(`UInt` >> `0..1`)")  # these may throw
    g.add("Int32", "Int32(`Int`)")
    g.leaves["Range"] = ["(1:2)", "(1:`0..5`)"]
    g.add("Range", "(`Small`:`Small`)\n(`Small`:`2|3|-1|-2`:`Small`)\nBase.OneTo(`Small`)\nreverse(1:`Small`)")


def add_floats(g: Grammar) -> None:
    for t in FLOATS:
        g.leaves[t] = [f"{t}(1)", *[f"{t}(`-40..40` / 8)"] * 6, f"{t}(`0.1|-0.0|1e10|Inf|NaN|-1e-3`)"]
    # Products are exact, so that fusing them with a sum changes nothing.
    g.add(
        "$T",
        """
        (`$T` `+|-` `$T`)
        (`$T` `+|-|/` `$T`)
        (`$T` * `2|4|-1`)
        (`$T` `+|-` `Integer`)
        `min|max`(`$T`, `$T`)
        `-|abs|floor|ceil|round|trunc`(`$T`)
        sqrt(abs(`$T`))
        $T(`Integer`)
        $T(`Mixed`)
        (`Bool` ? `$T` : `$T`)
        ifelse(`Bool`, `$T`, `$T`)
        """,
        T=FLOATS,
    )
    g.add("Float64", "(`Float32` + `Float64`)\n`Duo`[2]")
    g.add("Float32", "Float32(`Float64`)\n`Point`.y")


def add_conditions(g: Grammar) -> None:
    g.leaves["Bool"] = ["true", "false", "isodd(`Int`)", "(`Int` < `Int`)", "(`Int` > `0..4`)"]
    g.add("Bool", "(`$T` `<|<=|==|!=|>|>=` `$T`)", T=["Int", "Int", "Int32", "Integer", "Mixed", *FLOATS])
    g.add(
        "Bool",
        """
        (`Bool` && `Bool`)
        (`Bool` || `Bool`)
        `(&)|xor|==`(`Bool`, `Bool`)
        !(`Bool`)
        `isodd|iseven|iszero`(`Integer`)
        (`Int` `<|<=` `Int` `<|<=` `Int`)
        (`Int` in `Range`)
        (`Mixed` isa `Int|Integer|AbstractFloat|Float32|Union{Int,Float64}`)
        (`Maybe` === nothing)
        (`Integer` === `Integer`)
        (`Triple` `==|===|<` `Triple`)
        isequal(`Maybe`, `Maybe`)
        """,
    )


def add_shapes(g: Grammar) -> None:
    g.leaves |= {
        "Mixed": ["1", "`Int`", "`Float64`", "`Int32`", "`Float32`"],
        "Maybe": ["nothing", "`Int`", "`Mixed`"],
        "Duo": ["(1, 1.0)", "(`Int`, `Float64`)"],
        "Triple": ["(1, 2, 3)", "(`Int`, `Int`, `Int`)"],
        "Point": ["Point(1, 1f0)", "Point(`Int`, `Float32`)"],
        "Nest": ["Nest(Point(1, 1f0), 1)", "Nest(`Point`, `Mixed`)"],
    }
    g.add("$T", "(`Bool` ? `$T` : `$T`)\nifelse(`Bool`, `$T`, `$T`)", T=SHAPES)
    g.add(
        "Mixed",
        """
        (`Mixed` `+|-` `Mixed`)
        `min|max`(`Mixed`, `Mixed`)
        something(`Maybe`, `Mixed`)
        (`@Maybe:m` === nothing ? `Mixed` : `m`)
        (`@Mixed:m` isa Integer ? `m` >> 1 : `m` / 2)
        `Duo`[mod1(`Int`, 2)]
        `Nest`.item
        (@isdefined(`@Unset:u`) ? `u` : `Mixed`)
        """,
    )
    g.add("Duo", "(`Int`, `Float64`)\n(`Duo` .+ `Duo`)")
    g.add("Triple", "(`Triple` `.+|.-|.*` `Triple`)\nreverse(`Triple`)\n(Base.tail(`Triple`)..., `Int`)")
    g.add("Point", "Point(`Int`, `Float32`)\n`Nest`.point\n(`Point` + `Point`)")
    g.add("Nest", "Nest(`Point`, `Mixed`)")


def add_statements(g: Grammar) -> None:
    g.add(STATEMENT, "`+$T:v` = `$T`", T=INTEGERS + COMMON + SHAPES)
    g.add(STATEMENT, "`=$T` = `$T`", T=INTEGERS)
    g.add(STATEMENT, "`=$T` = `$T`", 2, T=COMMON + SHAPES)
    g.add(STATEMENT, "`=$T` `+=|-=` `$T`", 2, T=["Int", "Int32", "Mixed", *FLOATS])
    g.add(STATEMENT, "`=$T:a`, `=$T:b` = `b`, `a`", T=["Int", "Mixed", "Point"])
    g.add(
        STATEMENT,
        """
        `=Int`, `=Float64` = `Duo`
        `=Int`, `=Int`, `=Int` = `Triple`
        local `+Unset:u` ;; `Bool` && (`u` = `Mixed`)
        `=Unset` = `Mixed`
        `=Mixed` = `Bool` ? `@Unset` : `Mixed`
        """,
    )
    g.add(JUMP, "`Bool` && `break|continue`\n`Bool` || `break|continue`")
    g.add(
        "Compound",
        """
        if `Bool` ;; `block`end
        if `Bool` ;; `block`else ;; `block`end
        if `Bool` ;; `block`elseif `Bool` ;; `block`else ;; `block`end
        if `@Mixed` isa `Int|Integer|Float64` ;; `block`else ;; `block`end
        for `~Int:i` in `Range` ;; `loop`end
        for `~Int:i` in 1:`Small` ;; `loop`end
        for `~Int:i` in `Range`, `~Int:j` in 1:`1..3` ;; `loop`end
        for `~Int32:i` in Int32(1):Int32(`Small`) ;; `loop`end
        for `~Int:i` in `Triple` ;; `loop`end
        for `~Mixed:i` in `Duo` ;; `loop`end
        `-Int:n` = 0 ;; while (`n` += 1) < `2..6` && `Bool` ;; `loop`end
        """,
        2,
    )
    g.add("Compound", "for `~$T:i` in typemax($T)-$T(2):typemax($T) ;; `loop`end", T=["Int", "Int32", "UInt8"])


def scalar_grammar() -> Grammar:
    g = Grammar()
    for add in (add_integers, add_floats, add_conditions, add_shapes, add_statements):
        add(g)
    return g

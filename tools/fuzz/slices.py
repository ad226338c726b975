"""Kernels on four numbers from the thread's own row, which may be lazy, views or temporary arrays, and may overlap.

A slice that stays lazy must not see a store that came after it was taken, however that store reaches the row.
"""

from .grammar import Grammar

SLICE_FUNCTIONS = """scaled(v, k) = v .* k
row_of(rows, g) = rows[g, :]
same(v) = v
either(c, u, v) = c ? u : v
spoil!(v) = (v[`1..4`] += 1; 1)
after_spoiling!(u, v) = (u[`1..4`] += 1; sum(v))
spoiling!(v, x) = (v[`1..4`] += 1; x)
`@inline|@noinline|` function total(v)
s = 0
for x in v
s = 3s + x
end
s
end
"""

SLICING = """g <= size(rows, 1) || return
rows[g, :] .= (g, 2, w, 5)
row = view(rows, g, :)
first_ = `Slice`
`Slicing`
second = `Slice`
`Slicing`
`Slicing`
`s` += `Folded`
`Slicing`
`s` += `total|sum`(`first_|second|first_ .+ second`)
"""


def add_slices(g: Grammar) -> None:
    g.leaves["Slice"] = ["rows[g, :]", "rows[g, :]", "row", "view(rows, g, 4:-1:1)", "rows[g, 4:-1:1]", "(1:4)"]
    g.leaves["Slice"] += ["fill(`Int`, 4)", "row_of(rows, g)", "(row .+ 1)"]
    g.add("Slice", "(`Slice` `.+|.-|.*` `Slice`)\n(`Slice` `.+|.*` `Int`)\nscaled(`Slice`, `2..5`)", 2)
    g.add(
        "Slice",
        """
        max.(`Slice`, `Folded`)
        (`copy|same|-|2 *`(`Slice`))
        (`Slice` .+ rows[g, `1..4`])
        (`Slice` .+ `Spoil`)
        `Slice`[`4:-1:1|:|1:4`]
        either(`Guard`, `Slice` .+ 0, `Slice` .+ 1)
        spoiling!.(Ref(row), `Slice`)
        """,
    )
    g.leaves["Folded"] = ["row[1]"]
    g.add("Folded", "`sum|maximum|first|total`(`Slice`)\n`Slice`[`1..4`]\nafter_spoiling!(row, `Slice`)")
    g.add("Spoil", "(`rows[g, 2]|row[3]|rows[g + size(rows, 1)]` += `1..9`)\nspoil!(`row|view(rows, g, :)`)")
    g.add(
        "Slicing",
        """
        rows[g, :] `=|.=|.+=` `Slice`
        rows[g, `1:3|2:4`] `=|.=` `Slice`[`1:3|2:4`]
        @views rows[g, `1:3|2:4`] .= rows[g, `1:3|2:4`] .+ `1..9`
        `row|rows[g, :]|view(rows, g, 4:-1:1)` `.=|.+=` `first_|first_ .* 2|first_[4:-1:1]`
        `=Int` += `Folded`
        `=Int` += `sum|total`(first_)
        `Spoil`
        `Guard` && `Spoil`
        `fill!(row, 7)|copyto!(row, first_)|foreach(e -> row[e] += 1, 1:2)`
        `+Slice:y` = `Slice` ;; `Spoil` ;; `=Int` += sum(`y` .* `!``Slice`)
        `+Slice:y` = `Slice` .+ rows[g, :] ;; for _ in 1:w ;; `y` = `y` .+ `!``Slice` ;; end ;; rows[g, :] = `y`
        `+Slice:y` = `Slice` .+ 0 ;; `+Slice:z` = `y` ;; spoil!(`z`) ;; `=Int` += total(`y`)
        for e in 1:`w|4` ;; row[e] += first_[mod1(e `+|-` 1, 4)] ;; end
        for x in `first_|rows[g, :]|row .* 2` ;; `Spoil` ;; `=Int` += x ;; end
        """,
    )

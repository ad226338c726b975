# Operators group as in Julia. Trees are printed with every level in parentheses.
tree(x) = repr(x)
tree(x::LineNumberNode) = "#$(x.line)"
tree(x::QuoteNode) = "'" * tree(x.value)
tree(x::Expr) = "(" * join([string(x.head); map(tree, x.args)], ' ') * ")"

for text in split(raw"""
    a + b * c - d
    a + b + c * d * e
    -2^x
    -x^2
    2^-x^y
    2x^2y
    1/2x
    √2x
    a < b <= c .== d
    a <: B
    a ? b : c ? d : e
    a ? b:c : d
    a || b && c
    a .&& b
    a => b => c
    a:b:c:d
    a:b...
    x, y = a, ~b
    x -> y -> x, y
    a |> f <| b
    a = b .+= c, d
    f(x)::T where T <: S where S = 1
    a::B.c[1]'
    +(a, b)^2
    -(a)^2
    .-x .* .√y
    map(.+, a)
    a +′ b ⊗ c
    !a.b in c
    [a -b, c]
    [a -b; c - d e]
    [a; b;; c; d;;; e]
    T[x for x in a if p for y = b, z ∈ c]
    a[begin, end-1, :]
    f(a, b=1; c=2, d...)
    f.(x; y=1)
    (a; b)
    (; a, b=1)
    {a b}
    @m a -b (c, d)
    @A.m(x, y=1).z
    A.@m[1]
    :(a.:+) == :end
    "a$b $(c)\$"
    r"\d\""im
    global const x = 1
    using ..A.B: c as d, @e
    if a b elseif c d else e end
    try a catch e; b else c finally d end
    let a = 1, b; end
    f(x) do y, z; end
    function (x; y=1) end
    mutable struct A{T} <: B; const x::T end
    """, '\n'; keepempty=false)
    parsed = Meta.parse(text; raise=false)
    println(text, "  ->  ", Meta.isexpr(parsed, (:error, :incomplete)) ? "refused" : tree(parsed))
end

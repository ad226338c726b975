# Trees print as source text.
for ex in (:(a + b * (c - d)), :((-2)^x), :(2x + -y), :(f(x, y=1; z...)), :(a.b[1, end].c), :(x -> x'), :([a b; c d]),
           :((a, (b,), (; c=1))), :(T{S} where S <: R), :(a < b <= c), :("a$b"), :(sin.(x) .+= 1), :([x for x in 1:n if p]),
           :(a ? b : c), :(r"x"i), :(using A.B: c), Expr(:odd, 1, :x), :(:(a + $(Expr(:$, :b)))), :(var"a b" && !c),
           :(function f(x::Int) for i in x; try g(i) catch e; break end end end), quote struct A; x end end)
    Base.remove_linenums!(ex)
    println(ex)
    println(repr(ex))
end
Meta.show_sexpr(:(f(x, 1)))
println()
tree = :(f(g(x)))
duplicate = copy(tree)
println(duplicate == tree, " ", hash(duplicate) == hash(tree), " ", duplicate.args[2] === tree.args[2])
println(Base.operator_precedence.((:+, :*, :^, :(=), :in, :sin)), Base.isidentifier.(("a!", "1a")), Meta.isoperator.((:.+, :a)))

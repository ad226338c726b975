# Bad text is an error, and text that more lines could finish is incomplete.
for text in ("f(x", "[1, 2", "begin", "if a\nelse", "x = ", "a +", "\"abc", "#= a", "function f(x)", "a ?", "'",
             "f(x]", "1.+2", "1.2.3", "0x", "0b12", "1e999", "a ** b", "f (x)", "a ?b :c", "'ab'", "\"\\q\"", "\"\$\"",
             "[a, b c]", "[a b;; c]", "a b", "x = )", "* x", "const x", "try a end", "using A as B", "for i 1:2 end", "end")
    println(repr(text), " ", Meta.parse(text; raise=false).head)
end
println(Meta.parse("a = 1\nb = 2", 1), " ", Meta.parse("a = 1\nb = 2", 7), " ", Meta.parse("(a) + b", 1; greedy=false))

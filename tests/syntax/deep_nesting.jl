# Every way to nest is refused past the limit, and long flat input is not.
n = 100_000
for text in ("("^n * ")"^n, "["^n, "begin "^n, "!"^n * "x", "a = "^n * "1", "a - "^n * "1", "x" * ".y"^n, "\"\$("^n,
             "@m "^n, "\$"^n * "x", "a^"^n * "1", "x -> "^n, ":("^n, "if a " * "elseif a "^n * "end", "a ? b : "^n)
    println(contains(Meta.parse(text; raise=false).args[1].msg, "nested more than 2000 levels"))
end
println(length(Meta.parse("[" * "1 "^n * "]").args), " ", length(Meta.parse("a + "^n * "1").args))

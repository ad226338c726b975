# The type and value of each kind of literal, and the one spelling of a name.
for text in ("1_000", "9223372036854775807", "-9223372036854775808", "0x0f", "0x00f", "0b100000000", "0o377", "0o400",
             "1.", ".5e-1", "1f3", "0x1.8p1", "-0.0", "1e−2", "'\\n'", "'''", "'\\u2200'", "'\\xff'", "\"\\101\\x41\\U1F600\"",
             "\"a\\\n   b\"", "\"a\r\nb\"", "\"\"\"\n    a\n      b\n\n    c\"\"\"", "\"\"\"\n\ta\n\t\"\"\"",
             "\u00b5", "e\u0301", "var\"a b\"", "\ufeff1", "#= #= nested =# =# 2", "\u00a03")
    x = Meta.parse(text)
    println(repr(x), "::", typeof(x))
end
println(typeof(9223372036854775808), " ", typeof(0x10000000000000000))
println(Meta.parse("\u00b5") === Symbol("\u03bc"), " ", Meta.parse("a \u2212 b") == :(a - b))

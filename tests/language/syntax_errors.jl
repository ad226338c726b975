# What lowering refuses, with the reason.
function refusal(source)
    try
        Core.eval(Module(), Meta.parse(source))
        return "accepted"
    catch e
        return first(split(e.msg, " around "))
    end
end
for source in ("break", "f(x, x) = 1", "f(a=1, b) = 1", "f(a..., b) = 1", "1 = 2", "x = _", "f() = (const y = 1)",
               "f() = struct A end", "f() = (local x; global x)", "f(x) = (local x)", "f() = @goto nowhere",
               "(a=1, a=2)", "\$x", "x...", "[return 1 for i in 1:2]", "f() = (T = Int; g(x::T) = 1)",
               "struct A; x; x; end", "struct A; x; A() = new(1, 2); end", "struct A{T}; A() = new(); end",
               "f() = (Base.g() = 1)", "f(x::T) where {T} = (T = 1)", "ccall(:abs, Cint, (Cint,))", "{1}",
               "f() = for outer i in 1:2 end", "@generated f((a, b)) = :a", "[xs...; 1;; 2; 3]")
    println(refusal(source))
end
for malformed in (Expr(:if), Expr(:call), Expr(:for, 1, 2), Expr(:nonsense), Expr(:escape, :x), Expr(:let, 1, 2))
    println(try eval(malformed) catch e first(split(e.msg, " around ")) end)
end
deep = foldl((inner, _) -> Expr(:call, :-, inner), 1:1_000_000; init=1)
println(try eval(deep) catch e typeof(e) end)

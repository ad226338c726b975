module Outer
export visible, Inner
public listed
visible() = "visible"
listed() = "listed"
hidden() = "hidden"
__init__() = println("Outer starts")

module Inner
using ..Outer: hidden
import ..Outer
reveal() = hidden() * " in " * string(nameof(Outer))
__init__() = println("Inner starts")
end

println("Outer is evaluated")
end

using .Outer
println(visible(), " ", isdefined(Main, :listed), " ", Inner.reveal())
import .Outer: hidden as secret, listed
println(secret(), " ", listed())
import .Outer.Inner as I
println(I === Outer.Inner, " ", parentmodule(I))
using .Outer.Inner: reveal
println(reveal())

import .Outer: visible
visible(x) = "extended by $x"
println(Outer.visible(1))

baremodule Bare
import Base
twice(x) = Base.:*(2, x)
end
println(Bare.twice(4), " ", isdefined(Bare, :println), " ", isdefined(Bare, :eval))

Outer.eval(:(added = 3))
println(Outer.added, " ", Core.eval(Outer, :(added + 1)), " ", eval(:(1 + 1)))
scratch = Module(:Scratch)
println(include_string(scratch, "x = 20\nx + 1"))
println(scratch.x)

if true
    using Libdl
end
println(Libdl.dlext)

# An update evaluates each part of its target once, also under a type assertion.
calls = 0
counted(x) = (global calls += 1; x)

a, r = [1, 2], Ref(1)
counted(a)[counted(1)] += 1
counted(r).x += 1
println(calls, " ", a, " ", r[])

counted(a)[counted(2)]::Int += 1
counted(r).x::Int += 1
println(calls, " ", a, " ", r[])

holder = Ref(a)
counted(holder).x::Vector{Int} .+= 1
println(calls, " ", a)

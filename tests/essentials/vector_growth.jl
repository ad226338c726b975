# A vector that grows and shrinks at both ends keeps its items, whether they are bits or references.
for make in (identity, string)
    v = [make(0)]
    for i in 1:40
        isodd(i) ? push!(v, make(i)) : pushfirst!(v, make(i))
        i % 3 == 0 && popfirst!(v)
        i % 5 == 0 && pop!(v)
        i % 7 == 0 && insert!(v, 2, make(-i))
        i % 11 == 0 && deleteat!(v, 3)
    end
    println(append!(v, v[1:2]), resize!(sizehint!(v, 100), 3), isempty(empty!(v)))
end
println(isassigned(resize!(Any[1], 2), 2), " ", try pop!(Int[]) catch e typeof(e) end)

# A few cycles that hold much memory are collected, as many small ones are.

mutable struct Ring
    next::Any
    data::Vector{UInt8}
end

const freed = Ref(0)
for _ in 1:500
    ring = Ring(nothing, Vector{UInt8}(undef, 2^22))
    ring.next = ring
    finalizer(_ -> freed[] += 1, ring)
end
println(freed[] > 400)

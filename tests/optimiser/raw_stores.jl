# A field is read again after a write through a pointer or an atomic, also if its struct holds references.

mutable struct Named
    @atomic count::Int
    name::String
end

function sum_after(write!, x::Named)
    total = 0
    GC.@preserve x for i in 1:1000
        write!(x, i)
        total += x.count
    end
    return total
end

address(x::Named) = Ptr{Int}(pointer_from_objref(x))
const source = [0]

println(sum_after((x, i) -> unsafe_store!(address(x), i), Named(0, "stored")))
println(sum_after((x, i) -> (source[1] = i; unsafe_copyto!(address(x), pointer(source), 1)), Named(0, "copied")))
println(sum_after((x, i) -> @atomic(x.count += 1), Named(0, "updated")))

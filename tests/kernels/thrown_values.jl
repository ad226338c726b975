# An exception keeps the member of a union that its thread had, and says so if it is too large to keep whole.
using CUDA

struct Holds{T} <: Exception
    value::T
end

number(a) = throw(Holds{Any}(a[1] > 0 ? Int(a[1]) : a[1] / 2))
either(a) = throw(a[1] > 0 ? DomainError(a[1]) : DivideError())
many(a) = throw(Holds(ntuple(i -> a[1] + i, Val(70))))

function thrown_by(kernel, x)
    try
        @cuda kernel(CuArray([x]))
        synchronize()
    catch e
        return e
    end
end

println(thrown_by(number, 3.0).cause.value, " ", thrown_by(number, -3.0).cause.value)
println(thrown_by(either, 3.0).cause.val, " ", thrown_by(either, -3.0).cause)
println([contains(sprint(showerror, thrown_by(kernel, 1.0)), "the rest reads as zero") for kernel in (many, number)])

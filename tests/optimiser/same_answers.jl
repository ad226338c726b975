# flags: --native=forced
# Native code gives what the VM would.

# The C compiler unrolls this loop, and would then round each function of a constant in its own way.
function fill_values!(values)
    for i in 1:4
        x = i + 0.37
        values[i] = (cbrt(x), sinh(x), log10(x), tanh(x / 7), asinh(x))
    end
    return values
end
one_by_one(x) = map((f, y) -> Base.invokelatest(f, y), (cbrt, sinh, log10, tanh, asinh), (x, x, x, x / 7, x))
println(fill_values!(Vector{NTuple{5,Float64}}(undef, 4)) == one_by_one.((1:4) .+ 0.37))

# A global is not set just because its type has only one value.
global pending::Nothing
function times_defined(n)
    count = 0
    for _ in 1:n
        count += @isdefined(pending) + isdefined(Main, :pending)
    end
    return count
end
println(times_defined(2))
pending = nothing
println(times_defined(2))

# A raw pointer need not be aligned.
function gather_and_wipe!(to, from, n)
    for i in 1:n
        to[i] = unsafe_load(from, 2i)
        unsafe_store!(from, 0, 2i)
    end
    return to
end
bytes = ones(UInt8, 400)
println(repr(gather_and_wipe!(zeros(UInt128, 5), Ptr{UInt128}(pointer(bytes) + 1), 5)[5]), ' ', Int(sum(bytes)))

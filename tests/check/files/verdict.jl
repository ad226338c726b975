using CUDA

# The kind of finding that a launch gets.
function verdict(kernel, args...; options...)
    k = @cuda launch=false kernel(args...)
    k(args...; options...)
    try
        synchronize()
        return "clean"
    catch e
        e isa CUDA.KernelCheckError || rethrow()
        return first(split(e.message, ", in the kernel"))
    end
end

report(label, kernel, args...; options...) = println(label, ": ", verdict(kernel, args...; options...))
ints(n) = CUDA.zeros(Int32, n)

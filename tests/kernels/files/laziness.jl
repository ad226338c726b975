# Each case must give what the host gives. It is lazy if it also runs on rows too long for a thread's scratch memory.
using CUDA, LinearAlgebra

function outcome(case, width)
    a, out = Float64[(i * j) % 7 - 3 for i in 1:3, j in 1:width], zeros(3, width)
    d_a, d_out = CuArray(a), CuArray(out)
    case(a, out, 2)
    try
        @cuda scratch=512 case(d_a, d_out, 2)
        return Array(d_a) ≈ a && Array(d_out) ≈ out
    catch e
        e isa CUDA.KernelException && e.cause isa CUDA.ScratchMemoryError || rethrow()
        return :copied
    end
end

macro case(label, body)
    case = esc(:((a, out, i) -> $body))
    return :(let case = $case
        wide = outcome(case, 100)
        println($label, ": ", outcome(case, 5) === true && wide !== false ? (wide === true ? "lazy" : "copied") : "WRONG")
    end)
end

centred!(out, x, i) = (out[i, :] .= x .- sum(x) / length(x); nothing)

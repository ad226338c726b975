# Array operations on Float32, as a user would write them. Without CUDA, as on Julia, they run on Arrays.
using LinearAlgebra

const HAS_CUDA = try
    @eval using CUDA
    true
catch
    false
end
const SIDE = HAS_CUDA && !CUDA.is_cpu() ? 16384 : 4096

new_array(n) = HAS_CUDA ? CuArray{Float32}(undef, n) : Array{Float32}(undef, n)
finish() = HAS_CUDA ? synchronize() : nothing

# The same numbers in [0, 1) as the peers make.
function noise(i::Int, seed::Int)
    h = (i + seed) % UInt32 * 0x9e3779b1
    h = xor(h, h >> 15) * 0x85ebca6b
    return Float32(h >> 8) / 16777216f0
end
noisy(n, seed) = new_array(n) .= noise.(0:n-1, seed)

checksum(x::Number) = Float64(x)
checksum(a::AbstractArray) = (picks = Array(vec(a)[1:(length(a)÷61):end]); sum(Float64.(picks) .* (1:length(picks))))

function measure(work, name::String)
    check, best, started = checksum(work()), Inf, time_ns()
    calls = SIDE == 16384 ? 10 : 1
    while time_ns() - started < 5e8 || best == Inf
        finish()
        start = time_ns()
        foreach(_ -> work(), 1:calls)
        finish()
        best = min(best, (time_ns() - start) / 1e6 / calls)
    end
    println(name, '\t', best, '\t', check)
end

function main()
    n = SIDE^2
    x, y, z, b = noisy(n, 0), noisy(n, 12345), new_array(n), noisy(SIDE, 777)
    A, C, keys = reshape(x, SIDE, SIDE), reshape(z, SIDE, SIDE), x[1:n÷4]
    measure(() -> z .= x, "copy")
    measure(() -> z .= x .+ 3f0 .* y, "triad")
    measure(() -> (@. z = 2f0 * sin(x) + 3f0 * exp(-x * x)), "fused chain")
    measure(() -> C .= b', "A .= b'")
    measure(() -> C .= A .+ b', "A .+ b'")
    measure(() -> sum(x), "sum")
    measure(() -> sum(A; dims=1), "sum, dims=1")
    measure(() -> sum(A; dims=2), "sum, dims=2")
    measure(() -> dot(x, y), "dot")
    measure(() -> cumsum!(z, x), "cumsum")
    measure(() -> sort(keys), "sort")
    measure(() -> permutedims!(C, A, (2, 1)), "transpose")
end

main()

# Inputs, checksums and timing for the sections. Without CUDA, as on Julia, the arrays are Arrays.

const HAS_CUDA = try
    @eval using CUDA
    true
catch
    false
end
const ON_GPU = HAS_CUDA && !CUDA.is_cpu()

new_array(T::Type, n::Int) = HAS_CUDA ? CuArray{T}(undef, n) : Array{T}(undef, n)
finish() = HAS_CUDA ? synchronize() : nothing

# The same numbers in [0, 1) as the peers make.
function noise(i::Int, seed::Int)
    h = (i + seed) % UInt32 * 0x9e3779b1
    h = xor(h, h >> 15) * 0x85ebca6b
    return Float32(h >> 8) / 16777216f0
end
noisy(T::Type, seed::Int, dims::Int...) = reshape(new_array(T, prod(dims)) .= noise.(0:prod(dims)-1, seed), dims)

checksum(x::Number) = Float64(x)
function checksum(a::AbstractArray)
    picks = Array(a[1:max(1, length(a) ÷ 61):length(a)])
    return sum(abs.(Float64.(picks)) .* (1:length(picks)))
end

# A GPU gets several calls at a time, so that waiting for it is a small part of what is timed.
function best_milliseconds(work; seconds=0.5, calls=ON_GPU ? 10 : 1)
    best, started = Inf, time_ns()
    while time_ns() - started < 1e9 * seconds || best == Inf
        finish()
        start = time_ns()
        for _ in 1:calls
            work()
        end
        finish()
        best = min(best, (time_ns() - start) / 1e6 / calls)
    end
    return best
end

print_result(name::String, milliseconds, check) = println(name, '\t', milliseconds, '\t', check)

function measure(work, name::String; options...)
    check = checksum(work())
    print_result(name, best_milliseconds(work; options...), check)
end

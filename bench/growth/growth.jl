# How time grows with ten times the work, and how Kiln's own passes grow with a kernel ten times as long.
using CUDA, Printf

include("../common/measure.jl")

# Well past the caches.
const SMALL = ON_GPU ? 2^26 : 2^24

function stencil_kernel!(y, x)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    if 1 < i < length(x)
        y[i] = x[i-1] + x[i] + x[i+1]
    end
    return
end

function stencil!(y, x)
    @cuda threads=256 blocks=cld(length(x), 256) stencil_kernel!(y, x)
    return y
end

at(a::CuArray, i::Int) = only(Array(a[i:i]))

# Each has its work, and a test of its result. The elements of x are spread evenly over [0, 1).
const WORKLOADS = [
    ("stencil kernel", stencil!, (y, x) -> at(y, length(x) - 1) ≈ sum(Array(x[end-2:end]))),
    ("broadcast", (y, x) -> y .= 2f0 .* x .+ 1f0, (y, x) -> at(y, length(x)) ≈ 2at(x, length(x)) + 1),
    ("sum", (y, x) -> sum(x), (total, x) -> isapprox(total, length(x) / 2; rtol=1e-3)),
    ("cumsum", cumsum!, (y, x) -> isapprox(at(y, length(x)), length(x) / 2; rtol=1e-3)),
    ("sort", (y, x) -> sort!(copyto!(y, x)), (y, x) -> all(@views y[1:end-1] .<= y[2:end]) && isapprox(sum(y), sum(x); rtol=1e-3)),
]

function run_milliseconds(name::String, work, is_right, n::Int)
    x, y = noisy(Float32, 0, n), new_array(Float32, n)
    is_right(work(y, x), x) || error("the result of $name is wrong for $n elements")
    return best_milliseconds(() -> work(y, x); seconds=0.2, calls=ON_GPU ? 3 : 1)
end

# The kth statement of a long kernel, in three styles.
const STATEMENTS = [
    "arithmetic" => k -> :(s = (s * $(2k + 1) + i) % 1009),
    "indexing and branches" => k -> :(x[i+$k] > s % 7 ? (s += x[i+$(k ÷ 2)]) : (s -= $k)),
    "loops" => k -> :(for j in 1:x[i+$k]; s += x[i+j] + $k; end),
]

# A new function each time, since Kiln keeps what it has compiled.
function long_function(statement, count::Int)
    return @eval function $(gensym(:long))(y, x, i)
        s = 0
        $(map(statement, 1:count)...)
        y[i] = s
        return
    end
end

function check_long_function(name::String, f, count::Int)
    x, expected, y = [5k % 7 for k in 1:count+8], [0], CUDA.zeros(Int, 1)
    f(expected, x, 1)
    @cuda f(y, CuArray(x), 1)
    Array(y) == expected || error("the result of the kernel with $name is wrong")
end

# From a kernel's syntax tree to its C source: all but the C compiler's time.
function compile_milliseconds(statement, count::Int)
    vector = typeof(cudaconvert(CUDA.zeros(Int, 1)))
    compile() = invokelatest(CUDA.code_llvm, devnull, long_function(statement, count), Tuple{vector,vector,Int})
    compile()
    return best_milliseconds(compile; seconds=0.3, calls=1)
end

print_row(name::String, small, large) = @printf("| %s | %.4g | %.4g | %.1f |\n", name, small, large, large / small)

function main()
    println("| ms | Once | Ten times | Ratio |\n|---|---|---|---|")
    for (name, work, is_right) in WORKLOADS
        print_row("$name, 2^$(trailing_zeros(SMALL)) elements", (run_milliseconds(name, work, is_right, n) for n in (SMALL, 10SMALL))...)
    end
    for (name, statement) in STATEMENTS
        invokelatest(check_long_function, name, long_function(statement, 50), 50)
        print_row("compiling 50 statements of $name", (compile_milliseconds(statement, count) for count in (50, 500))...)
    end
end

main()

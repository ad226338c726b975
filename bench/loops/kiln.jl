# Host loops once they are warm. The same file runs on Julia.
function axpy!(y, a, x)
    for i in eachindex(x, y)
        y[i] = a * x[i] + 0.5 * y[i]
    end
    return y[end]
end

function stencil!(next, u)
    for j in 2:size(u, 2)-1, i in 2:size(u, 1)-1
        next[i, j] = (u[i-1, j] + u[i+1, j] + u[i, j-1] + u[i, j+1]) / 4
    end
    return next[9, 9]
end

function mandelbrot(n)
    total = 0
    for y in range(-1, 1, n), x in range(-2, 1, n)
        z, steps = 0.0im, 0
        while abs2(z) < 4 && steps < 100
            z = z^2 + complex(x, y)
            steps += 1
        end
        total += steps
    end
    return total
end

function pushes(n)
    squares = Int[]
    for i in 1:n
        push!(squares, i * i)
    end
    return length(squares)
end

function lookups(table, keys)
    total = 0
    for key in keys
        total += table[key]
    end
    return total
end

repeated(f, times) = () -> sum(_ -> f(), 1:times)

# The best of enough runs for any compiler to have finished.
function report(name, f)
    best, checksum, stop, runs = Inf, f(), time() + 1, 0
    while time() < stop || runs < 500
        runs += 1
        best = min(best, @elapsed f())
    end
    println(name, '\t', 1000best, '\t', checksum)
end

let x = [sin(i) for i in 1:10_000], y = zeros(10_000), u = [Float64(i * j % 11) for i in 1:200, j in 1:200], next = copy(u)
    words = ["word $i" for i in 1:20_000]
    table = Dict(word => length(word) for word in words)
    report("axpy", repeated(() -> axpy!(y, 2.0, x), 200))
    report("stencil", repeated(() -> stencil!(next, u), 50))
    report("mandelbrot", () -> mandelbrot(150))
    report("sum", repeated(() -> sum(x), 200))
    report("maximum", repeated(() -> maximum(x), 200))
    report("broadcast", repeated(() -> (y .= 2 .* x .+ 1)[end], 200))
    report("push!", repeated(() -> pushes(10_000), 20))
    report("Dict with String keys", () -> lookups(table, words))
end

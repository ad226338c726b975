# The Mandelbrot set, twice: by a kernel with one thread for each pixel, and by broadcasting the same function.
# It runs on a GPU if there is one, and on all of the CPU's cores if not.
using CUDA, Printf

const LIMIT = 200

# An ordinary generic function. A kernel can call it as it is.
function escape_time(c::Complex)
    z = zero(c)
    for step in 1:LIMIT
        z = z^2 + c
        abs2(z) > 4 && return step
    end
    return LIMIT
end

function mandelbrot!(steps, xs, ys)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    j = (blockIdx().y - 1) * blockDim().y + threadIdx().y
    if i <= length(xs) && j <= length(ys)
        steps[i, j] = escape_time(complex(xs[i], ys[j]))
    end
end

function draw(steps, columns, rows)
    shades = " .,:;-=+*#%@"
    sample(n, count) = round.(Int, range(1, n; length=count))
    for j in sample(size(steps, 2), rows)
        levels = log.(steps[sample(size(steps, 1), columns), j] ./ 2) ./ log(LIMIT / 2)
        println(rstrip(join(shades[clamp(ceil(Int, level * length(shades)), 1, end)] for level in levels)))
    end
end

xs = CuArray(range(-2.1f0, 0.7f0; length=1536))
ys = CuArray(range(-1.15f0, 1.15f0; length=1025))
steps = CUDA.zeros(Int, length(xs), length(ys))

render() = @cuda threads=(32, 8) blocks=cld.(size(steps), (32, 8)) mandelbrot!(steps, xs, ys)
render()  # the first launch compiles
seconds = CUDA.@elapsed render()
draw(Array(steps), 78, 31)

@printf("\n%d × %d pixels in %.2f ms on %s\n", size(steps)..., 1000seconds, CUDA.name(device()))
inside = count(==(LIMIT), escape_time.(complex.(xs, ys')))
@printf("The set's area, from one fused broadcast and a count: %.3f\n", inside / length(steps) * 2.8 * 2.3)

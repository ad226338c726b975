# Each line that should be warned of ends in the spelling that the warning gives.
using CUDA

const GRAVITY = 9.81
const PRECISE = Float64(9.81)
scaled(x, factor) = x * factor
weight(i, n) = i / n # warns: Float32(i) / n

function accidents!(out, x, halves, n)
    i = threadIdx().x
    out[i] = x[i] * 0.5 # warns: 0.5f0
    out[i] += 1e-3x[i] + 2. * x[i] # warns: 1f-3` and `2.f0
    out[i] += x[i] * (i / n) # warns: Float32(i) / n
    out[i] += GRAVITY * x[i] # warns: Float32(GRAVITY)
    out[i] += sin(2π * x[i]) # warns: Float32(2π)
    out[i] += scaled(x[i], 0.25) # warns: 0.25f0
    out[i] += weight(i, n) * x[i]
    total = 0.0 # warns: 0.0f0
    for j in 1:n
        total += x[j]
    end
    out[i] += total
    x[i] < 0.1 && (out[i] += 1) # warns: 0.1f0
    halves[i] *= 1.5 # warns: Float16(1.5)
    out[i] += sum(j -> max(x[j], 3.0), 1:n) # warns: 3.0f0
    out[i] += sum(view(x, 1:n) .* 0.75) # warns: 0.75f0
end

function intentions!(out, wide, x, n, step)
    i = threadIdx().x
    out[i] = x[i] * 0.5f0 + x[i] / 2 + π * x[i] + x[i] * i / n
    y = Float64(x[i])
    out[i] += y * 0.5 + x[i] * PRECISE
    out[i] += x[i] * Float64(0.1)
    out[i] += x[i] * (0.5 * step)
    out[i] += x[i] * (Float64(i) / n)
    out[i] += x[i] * 1e-60 * 1e60
    total::Float64 = 0.0
    for j in 1:n
        total += x[j]
    end
    out[i] += total + Float32(i / n) * x[i]
    x[i] > 0.5 && (x[i] = 0.1)
    wide[i] = x[i] * 0.1 + wide[i] * 0.5
end

x, out = CUDA.ones(4), CUDA.zeros(4)
for n in (4, Int32(4))
    @cuda threads=1 accidents!(out, x, CUDA.ones(Float16, 4), n)
end
@cuda threads=4 intentions!(out, CUDA.zeros(Float64, 4), x, 4, 0.1)
out .= x .* 0.5
synchronize()

# Takes a kernel with ARGS[1] statements of several kinds as far as its C source, in its general and its lockstep form.
using CUDA

const KINDS = [
    k -> :(s = (s * $(2k + 1) + i) % 1009),
    k -> :(x[i+$k] > s % 7 ? (s += x[i+$(k ÷ 2)]) : (s -= $k)),
    k -> :(for j in 1:4; s += x[i+j] + $k; end),
    k -> :(if i + $k <= length(y); y[i] += x[i]; end),
    k -> :(s == $k && return),
]

@eval function long!(y, x)
    i, s = threadIdx().x, 0
    $((KINDS[mod1(k, end)](k) for k in 1:parse(Int, ARGS[1]))...)
    y[i] = s
    return
end

@cuda threads=64 blocks=1000 long!(CuArray{Int}(undef, 2000), CuArray{Int}(undef, 2000))

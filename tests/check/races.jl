# Each race is tried with the threads in both orders, beside its nearest correct relative.
# flags: --check
# expect: KernelCheckError: a data race
include("files/verdict.jl")

function pair!(a, writer, reader, waits)
    t = threadIdx().x + (blockIdx().x - 1) * blockDim().x
    t == writer && (a[1] = 7)
    waits && sync_threads()
    t == reader && (a[2] = a[1])
end
for (writer, reader) in ((1, 2), (2, 1), (1, 64), (64, 1), (1, 65), (65, 1), (3, 3)), waits in (false, true)
    report("$writer to $reader, barrier $waits", pair!, ints(2), writer, reader, waits; threads=64, blocks=2)
end

# Everybody reads; whoever then writes has raced with the others.
function overwrite!(a, out, writer)
    out[threadIdx().x] = a[1]
    threadIdx().x == writer && (a[1] = 0)
end
for writer in (0, 1, 20, 40)
    report("overwritten by $writer", overwrite!, ints(1), ints(40), writer; threads=40)
end

function stores!(a, detour, odd)
    t = threadIdx().x
    t == detour && (a[1] = 5)
    a[1] = t == odd ? 8 : 7
    a[t+1] = a[1]
end
for (detour, odd) in ((0, 0), (1, 0), (4, 0), (0, 1), (0, 4))
    report("same value, detour $detour, odd one $odd", stores!, ints(5), detour, odd; threads=4)
end

function widths!(bytes, words, word)
    t = threadIdx().x
    t == 1 ? (words[word] = -1) : (bytes[t+3] = t)
end
for word in (1, 2)
    words = ints(4)
    report("bytes beside word $word", widths!, reinterpret(UInt8, words), words, word; threads=8)
end

struct Padded
    flag::Bool
    x::Float64
end
padded!(a, x) = a[1] = Padded(true, x * threadIdx().x)
for x in (0.0, 1.0)
    report("structs times $x", padded!, CuArray{Padded}(undef, 1), x; threads=8)
end

function private!(out)
    row = zeros(Int32, 4)
    row .= threadIdx().x
    out[threadIdx().x] = sum(row)
end
report("scratch memory", private!, ints(8); threads=8)

spin!(flag) = threadIdx().x == 1 ? (while flag[1] == 0 end) : (flag[1] = 1)
report("waiting on a plain load", spin!, ints(1); threads=2)

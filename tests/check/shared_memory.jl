# flags: --check
# expect: uninitialised shared memory
include("files/verdict.jl")

function neighbour!(out, written, offset, waits)
    tile, t = CuDynamicSharedArray(Int32, 8), threadIdx().x
    t <= written[blockIdx().x] && (tile[t] = t)
    waits && sync_threads()
    out[t, blockIdx().x] = tile[mod1(t + offset, 8)]
end
for (written, offset, waits) in (([8, 7], 1, true), ([8, 8], 1, true), ([8, 8], 1, false), ([8, 8], -1, false), ([8, 8], 0, false))
    report("$written written, offset $offset, barrier $waits", neighbour!, CUDA.zeros(Int32, 8, 2), CuArray(written), offset, waits;
           threads=8, blocks=2, shmem=32)
end

function tally!(out, clears, waits)
    count = CuStaticSharedArray(Int32, 1)
    clears && threadIdx().x == 8 && (count[1] = 0)
    waits && sync_threads()
    CUDA.@atomic count[1] += 1
    sync_threads()
    out[1] = count[1]
end
for (clears, waits) in ((true, true), (false, true), (true, false))
    report("tally, cleared $clears, barrier $waits", tally!, ints(1), clears, waits; threads=8)
end

function tiles!(out, waits_after)
    tile, t = CuStaticSharedArray(Int32, 64), threadIdx().x
    for round in 1:3
        tile[t] = round
        sync_threads()
        out[t] += tile[65-t]
        waits_after && sync_threads()
    end
end
for waits_after in (true, false)
    report("reused tile, second barrier $waits_after", tiles!, ints(64), waits_after; threads=64)
end

function lanes!(out, mask, partner)
    tile, t = CuStaticSharedArray(Int32, 64), threadIdx().x
    tile[t] = t
    sync_warp(mask << ((laneid() - 1) & 16 & trailing_ones(mask)))
    out[t] = tile[xor(t - 1, partner)+1]
end
for (mask, partner) in ((0xffffffff, 16), (0xffffffff, 32), (0x0000ffff, 8), (0x0000ffff, 16))
    report("mask $(repr(mask)), partner $partner", lanes!, ints(64), mask, partner; threads=64)
end

# What a thread that threw left unwritten is its error's consequence.
function broken!(out, x)
    tile, t = CuStaticSharedArray(Int32, 4), threadIdx().x
    tile[t] = x[t]
    sync_threads()
    out[t] = tile[5-t]
end
try
    verdict(broken!, ints(4), ints(3); threads=4)
catch e
    println(typeof(e.cause))
end

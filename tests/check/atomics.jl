# flags: --check
# expect: KernelCheckError: a data race in global memory
include("files/verdict.jl")

fence(kind) = kind == 1 ? threadfence_block() : kind == 2 ? threadfence() : nothing

function handover!(data, flag, sender, receiver, kind, is_late)
    t = threadIdx().x + (blockIdx().x - 1) * blockDim().x
    if t == sender
        is_late || (data[1] = 5)
        fence(kind)
        is_late && (data[1] = 5)
        CUDA.atomic_xchg!(pointer(flag), Int32(1))
    elseif t == receiver
        while CUDA.atomic_add!(pointer(flag), Int32(0)) == 0 end
        threadfence()
        data[2] = data[1]
    end
end
for (sender, receiver) in ((1, 2), (1, 3), (3, 1)), (kind, is_late) in ((0, false), (1, false), (2, false), (2, true))
    report("$sender to $receiver, fence $kind, late $is_late", handover!, ints(2), ints(1), sender, receiver, kind, is_late;
           threads=2, blocks=2)
end

# One thread signals for its block, after everybody's fence or before its own.
function last_block!(parts, tickets, total, all_fence, waits)
    t, b = threadIdx().x, blockIdx().x
    parts[t, b] = t
    all_fence && threadfence()
    waits && sync_threads()
    t == 1 && !all_fence && threadfence()
    is_last = t == 1 && CUDA.atomic_add!(pointer(tickets), Int32(1)) == gridDim().x - 1
    sync_threads_or(is_last) || return
    total[t] = sum(view(parts, 5 - t, :))
    t == 1 && (tickets[1] = 0)
end
for all_fence in (true, false), waits in (true, false)
    report("last block, all fence $all_fence, barrier $waits", last_block!, CUDA.zeros(Int32, 4, 6), ints(1), ints(4), all_fence, waits;
           threads=4, blocks=6)
end

function locked!(count, mutex, kind)
    while CUDA.atomic_cas!(pointer(mutex), Int32(0), Int32(1)) != 0 end
    count[1] += 1
    fence(kind)
    CUDA.atomic_xchg!(pointer(mutex), Int32(0))
end
for kind in 0:2
    report("lock, fence $kind", locked!, ints(1), ints(1), kind; threads=8, blocks=8)
end

function compact!(out, count, reader, waits)
    out[CUDA.atomic_add!(pointer(count), Int32(1))+1] = 1
    waits && sync_threads()
    threadIdx().x == reader && (out[end] = count[1])
end
for reader in (1, 8), waits in (false, true)
    report("count read by $reader, barrier $waits", compact!, ints(9), ints(1), reader, waits; threads=8)
end

function retry!(a, halves)
    seen = a[1]
    while (now = CUDA.atomic_cas!(pointer(a), seen, seen + Int32(2))) != seen
        seen = now
    end
    threadIdx().x == 1 ? (halves[2] = 1) : CUDA.@atomic halves[1] += Float16(1)
end
report("retry loops", retry!, ints(1), CUDA.zeros(Float16, 2); threads=8)

function phases!(a, out, waits)
    a[blockIdx().x] = 1
    waits && CG.sync(CG.this_grid())
    out[blockIdx().x] = a[4-blockIdx().x]
end
for waits in (true, false)
    report("grid barrier $waits", phases!, ints(3), ints(3), waits; blocks=3, cooperative=true)
end

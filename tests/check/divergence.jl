# flags: --check
# expect: a barrier that only some threads of a block reach
include("files/verdict.jl")

@noinline meet() = sync_threads()

function barriers!(out, case)
    t = threadIdx().x
    if case == 1
        t <= 4 ? meet() : (out[t] = 1; meet())
    elseif case == 2
        t > 4 && (out[t] = 0; return)
        meet()
    elseif case == 3
        t <= 4 && sync_threads()
    elseif case == 4
        t > 4 && sync_threads()
    elseif case == 5
        for _ in 1:t
            sync_threads()
        end
        sync_threads()
    elseif case == 6
        for round in 1:8
            t == round && (out[t] = 0; return)
            sync_threads()
        end
    elseif case == 7
        blockIdx().x == 1 && sync_threads()
    end
    out[t] = 1
end
for (case, label) in enumerate(("two calls of one function", "early return", "first half only", "second half only",
                                "uneven loop", "retiring one by one", "the same for a whole block"))
    report(label, barriers!, ints(8), case; threads=8)
end

function uneven!(out)
    for _ in threadIdx().x:4:6
        sync_threads()
    end
    out[threadIdx().x] = 1
end
report("working on after an uneven loop", uneven!, ints(4); threads=4)

function retiring!(out)
    round = 1
    while true
        threadIdx().x == round && (out[round] = 1; return)
        sync_threads()
        round += 1
    end
end
report("returning from an endless loop", retiring!, ints(4); threads=4)

function warps!(out, case)
    t = x = threadIdx().x
    if case == 1
        t <= 16 && (x = shfl_down_sync(FULL_MASK, x, 8))
        sync_threads()
    elseif case == 2
        t <= 16 && (x = shfl_down_sync(FULL_MASK, x, 8))
        x = shfl_down_sync(FULL_MASK, x, 4)
    elseif case == 3
        t > 16 && (x = shfl_up_sync(FULL_MASK, x, 8))
    elseif case == 4
        mask = vote_ballot_sync(FULL_MASK, t <= 16)
        t <= 16 && (x = shfl_down_sync(mask, x, 8))
        sync_warp()
    elseif case == 5
        t > 16 && return
        x = shfl_down_sync(FULL_MASK, x, 8)
    elseif case == 6
        x = shfl_down_sync(0x0000ffff, x, 8)
    end
    out[t] = x
end
for (case, label) in enumerate(("others at a barrier", "others at the next shuffle", "others work on", "mask from a vote",
                                "others have returned", "mask too narrow"))
    report(label, warps!, ints(24), case; threads=24)
end

function groups!(out)
    threadIdx().x == 1 ? CG.sync(CG.this_grid()) : sync_threads()
    out[1] = 1
end
report("grid against block", groups!, ints(1); threads=2, blocks=2, cooperative=true)

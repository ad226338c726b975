# Shuffles of every kind of value, votes, partial masks, and the lanes that run together.
using CUDA

struct Tagged
    weight::Float64
    tag::UInt8
end

function exchange!(out, values)
    lane = laneid()
    x = values[lane]
    out[lane] = (shfl_sync(FULL_MASK, x, 33 - lane), shfl_up_sync(FULL_MASK, x, 3, 8), shfl_down_sync(FULL_MASK, x, 5, 16),
                 shfl_xor_sync(FULL_MASK, x, 6))
    return
end

function expected(v, lane)
    (v[33-lane], v[mod1(lane, 8) > 3 ? lane - 3 : lane], v[mod1(lane, 16) <= 11 ? lane + 5 : lane], v[xor(lane - 1, 6)+1])
end

for values in (Int8.(-16:15), [Tagged(1 / i, i) for i in 1:32], [Complex{Float16}(i, -i) for i in 1:32])
    out = CuArray{NTuple{4,eltype(values)}}(undef, 32)
    @cuda threads=32 exchange!(out, CuArray(values))
    println(Array(out) == [expected(values, lane) for lane in 1:32])
end

function halves!(out)
    lane = laneid()
    mask = lane <= 16 ? 0x0000ffff : 0xffff0000
    if lane <= 16
        out[lane] = vote_ballot_sync(mask, iseven(lane))
    else
        out[lane] = vote_all_sync(mask, lane > 16) + 2 * vote_any_sync(mask, lane == 3) + 4 * vote_uni_sync(mask, false)
    end
    sync_warp()
    lane == 5 && (out[33] = lanemask(<))
    return
end

out = CUDA.zeros(UInt32, 33)
@cuda threads=32 halves!(out)
println(Array(out)[[1, 16, 17, 33]])

# However the lanes are grouped, each group's leader reserves a slot for every member.
function compact!(slots, taken)
    threadIdx().x % 3 == 0 || return
    group = CG.coalesced_threads()
    start = CG.thread_rank(group) == 1 ? CUDA.atomic_add!(pointer(taken), CG.num_threads(group)) : Int32(0)
    slots[CG.shfl(group, start, 1)+CG.thread_rank(group)] = threadIdx().x
    return
end

slots = CUDA.zeros(Int, 33)
@cuda threads=100 compact!(slots, CUDA.zeros(Int32, 1))
println(sort(Array(slots)) == 3:3:99)

# Reductions of machine numbers on the host, as a row of running results.
#
# A loop that carries one value from turn to turn waits for each operation, and may not be reordered if that is a
# float. A loop that updates a row of them vectorises as written, so its answer is the same in every tier.

const LANES = 32
const MOST_ROWS = 128 # longer spans are halved, which keeps a sum's rounding error logarithmic in its length

# Native code keeps it in registers.
mutable struct Lanes{T}
    values::NTuple{LANES,T}
    Lanes{T}() where {T} = new{T}()
end

@inline first_lane(lanes::Lanes{T}) where {T} = Core.bitcast(Ptr{T}, Core.data_pointer(lanes))
@inline getindex(lanes::Lanes, k::Int) = Core.load(lanes, first_lane(lanes), k)
@inline setindex!(lanes::Lanes{T}, x::T, k::Int) where {T} = Core.store!(lanes, first_lane(lanes), k, x)

may_reorder(op) = op === add_sum || op === (+) || op === mul_prod || op === (*) || op === max || op === min

# The type of the running results, or Nothing if this reduction can't use lanes.
function lane_type(f::F, op::G, A::AbstractArray) where {F,G}
    T = may_reorder(op) ? promote_op(x -> mapreduce_first(f, op, x), eltype(A)) : Nothing
    return T <: Union{NativeFloat,BitInteger64} && isconcretetype(T) ? T : Nothing
end
@device lane_type(f, op, A::AbstractArray) = Nothing

# Lane k takes in item(offset + k), for the first `count` lanes. Both count from 0.
@inline function update_lanes!(op::G, lanes::Lanes, item::F, offset::Int, count::Int) where {F,G}
    for k in 0:(count-1)
        lanes[k] = op(lanes[k], item(offset + k))
    end
end

@inline function join_lanes!(op::G, lanes::Lanes) where {G}
    lane = @inline k -> lanes[k]
    update_lanes!(op, lanes, lane, LANES ÷ 2, LANES ÷ 2)
    update_lanes!(op, lanes, lane, LANES ÷ 4, LANES ÷ 4)
    update_lanes!(op, lanes, lane, LANES ÷ 8, LANES ÷ 8)
    return op(op(lanes[0], lanes[1]), op(lanes[2], lanes[3]))
end

# The span has at least LANES elements.
function reduce_in_lanes(f::F, op::G, A::AbstractArray, ::Type{T}, low::Int, high::Int)::T where {F,G,T}
    if high - low >= MOST_ROWS * LANES
        middle = low + LANES * ((high - low) ÷ 2LANES)
        return op(reduce_in_lanes(f, op, A, T, low, middle - 1), reduce_in_lanes(f, op, A, T, middle, high))
    end
    item = @inline i -> reduce_first(op, f(@inbounds A[i]))
    lanes, at = Lanes{T}(), low + LANES
    for k in 0:(LANES-1)
        lanes[k] = item(low + k)
    end
    for _ in 1:MOST_ROWS # with a fixed bound, native code does not poll
        high - at >= LANES - 1 || break
        update_lanes!(op, lanes, item, at, LANES)
        at += LANES
    end
    update_lanes!(op, lanes, item, at, high - at + 1)
    return join_lanes!(op, lanes)
end

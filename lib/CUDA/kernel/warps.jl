# Operations among the 32 lanes of a warp. Lanes count from 1 here, and from 0 in the primitives.

const FULL_MASK = 0xffffffff

@kernel_only sync_warp(mask::Integer=FULL_MASK) = (Core.warp(:sync, mask % UInt32, UInt32(0), Int32(0), Int32(32)); nothing)
@kernel_only active_mask() = Core.warp(:active, FULL_MASK, UInt32(0), Int32(0), Int32(32))

@kernel_only vote_ballot_sync(mask::Integer, predicate::Integer) =
    Core.warp(:ballot, mask % UInt32, UInt32(predicate != 0), Int32(0), Int32(32))
@kernel_only vote_any_sync(mask::Integer, predicate::Integer) = vote_ballot_sync(mask, predicate) != 0
@kernel_only vote_all_sync(mask::Integer, predicate::Integer) = vote_ballot_sync(mask, predicate == 0) == 0
@kernel_only vote_uni_sync(mask::Integer, predicate::Integer) = vote_all_sync(mask, predicate) | !vote_any_sync(mask, predicate)

"""
    CUDA.shfl_recurse(op, x)

`x` after `op` has moved each of its 32-bit words to another lane. Plain structs and tuples need no method.
"""
@inline shfl_recurse(op, x::UInt32) = op(x)
@inline shfl_recurse(op, x::Union{Bool,Int8,UInt8,Int16,UInt16,Int32}) = op(x % UInt32) % typeof(x)
@inline shfl_recurse(op, x::Union{Int64,UInt64}) = (UInt64(op((x >>> 32) % UInt32)) << 32 | op(x % UInt32)) % typeof(x)
@inline shfl_recurse(op, x::Union{Int128,UInt128}) =
    (UInt128(shfl_recurse(op, (x >>> 64) % UInt64)) << 64 | shfl_recurse(op, x % UInt64)) % typeof(x)

@generated function shfl_recurse(op, x)
    isbitstype(x) || return :(throw(ArgumentError("only plain bits can be shuffled")))
    inline = Expr(:meta, :inline)
    isprimitivetype(x) && return :($inline; bitcast($x, shfl_recurse(op, bitcast($(word_type(x)), x))))
    fields = Any[:(shfl_recurse(op, getfield(x, $i))) for i in 1:fieldcount(x)]
    return :($inline; $(x <: Tuple ? Expr(:tuple, fields...) : :(Core.new($x, $(fields...)))))
end

# The unsigned integer that is as large as T.
@foldable word_type(::Type{T}) where {T} =
    sizeof(T) == 1 ? UInt8 : sizeof(T) == 2 ? UInt16 : sizeof(T) == 4 ? UInt32 : sizeof(T) == 8 ? UInt64 : UInt128

struct Shuffle{Kind} <: Function
    mask::UInt32
    lane::Int32
    width::Int32
end

@inline (s::Shuffle{Kind})(word::UInt32) where {Kind} = Core.warp(Kind, s.mask, word, s.lane, s.width)
@inline (s::Shuffle)(x) = shfl_recurse(s, x)

for (name, kind, first_lane) in ((:shfl_sync, :index, 1), (:shfl_up_sync, :up, 0), (:shfl_down_sync, :down, 0),
                                 (:shfl_xor_sync, :xor, 0))
    @eval @kernel_only $name(mask::Integer, x, lane::Integer, width::Integer=32) =
        shfl_recurse(Shuffle{$(QuoteNode(kind))}(mask % UInt32, lane % Int32 - Int32($first_lane), width % Int32), x)
end

nextwarp(d::CuDevice, threads::Integer) = cld(threads, warpsize(d)) * warpsize(d)
prevwarp(d::CuDevice, threads::Integer) = fld(threads, warpsize(d)) * warpsize(d)

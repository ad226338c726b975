# How the tiles of a line, scanned at the same time by different blocks, learn the total of all that precedes them.
#
# Each tile posts its total on a board. The last of 32 tiles also posts their sum, one level up, and so on. A tile's
# number, written in base 32, says how many entries of each level come before it, and one warp collects each level.
# No tile waits for a long chain of others, and the terms are grouped the same way on every run.

const LEVELS = BLOCK ÷ 32
const POSTED = UInt64(1) << 32

# A value is posted as 32-bit words, each with its own mark, so that no fence is needed.
word_count(::Type{T}) where {T} = cld(sizeof(T), 4)
padding(::Type{T}) where {T} = ntuple(_ -> 0x00, Val(4 * word_count(T) - sizeof(T)))
@inline as_words(x::T) where {T} = Core.bitcast(NTuple{word_count(T),UInt32}, (x, padding(T)))
@inline from_words(::Type{T}, words::Tuple) where {T} = Core.bitcast(Tuple{T,typeof(padding(T))}, words)[1]

# The first word counts the blocks that have started. Lines of one tile need no board.
entries_per_line(tiles::Int) = tiles + (LEVELS - 1) * (tiles >> 5)
function new_board(::Type{T}, tiles::Lines) where {T}
    return CUDA.zeros(UInt64, tiles.along == 1 ? 0 : 1 + word_count(T) * entries_per_line(tiles.along) * tiles.after)
end

# Tiles are handed out in the order in which blocks start, so that a block only waits for ones that are running.
@inline function take_tile!(board)
    isempty(board) && return block_position()
    ticket = CuStaticSharedArray(UInt32, 1)
    thread_position() == 0 && (@inbounds ticket[1] = Core.atomic!(:add, board.address, UInt64(1)) % UInt32)
    sync_threads()
    return Int(@inbounds ticket[1])
end

# One tile's view of its line's part of the board.
struct Seat{T}
    entries::Ptr{UInt64}
    tiles::Int
    tile::Int
end

@inline function Seat{T}(board, tiles::Int, tile::Int, line::Int) where {T}
    return Seat{T}(board.address + 8 * (1 + word_count(T) * entries_per_line(tiles) * line), tiles, tile)
end

@inline group_at(seat::Seat, level::Int) = seat.tile >> (5level & 63)
@inline earlier_at(seat::Seat, level::Int) = group_at(seat, level) & 31

@inline function word_address(seat::Seat{T}, level::Int, group::Int, word::Int) where {T}
    entry = group + (level == 0 ? 0 : seat.tiles + (level - 1) * (seat.tiles >> 5))
    return seat.entries + 8 * (entry * word_count(T) + word - 1)
end

@inline function post!(seat::Seat{T}, level::Int, total::T) where {T}
    words, group = as_words(total), group_at(seat, level)
    unrolled(k -> Core.atomic!(:xchg, word_address(seat, level, group, k), POSTED | words[k]), Val(word_count(T)))
end

# A block that has thrown may never post, so a long wait ends if some kernel has failed.
@inline is_hopeless(polls::UInt32) = polls % UInt16 == 0 && Core.device_call(:has_fault, Bool)

@inline function await_entry(seat::Seat{T}, level::Int, group::Int, otherwise::T) where {T}
    polls = UInt32(0)
    while true
        words = ntuple(k -> Core.atomic!(:load, word_address(seat, level, group, k), UInt64(0)), Val(word_count(T)))
        all(word -> word >= POSTED, words) && return from_words(T, map(word -> word % UInt32, words))
        is_hopeless(polls += UInt32(1)) && return otherwise
    end
end

# For a whole warp: the total of the earlier entries at one level, if there are any, in its first lane.
@inline function collect_level(fold::Fold{T}, seat::Seat{T}, level::Int, own::T) where {T}
    lane, count = thread_position() & 31, earlier_at(seat, level)
    total = lane < count ? await_entry(seat, level, group_at(seat, level) - count + lane, own) : own
    for span in (1, 2, 4, 8, 16)
        later = shfl_down_sync(0xffffffff, total, span)
        lane + span < count && (total = combine(fold, total, later))
    end
    return total
end

# For a whole warp: posts the tile's total, and that of each group which it completes.
@inline function post_totals!(fold::Fold{T}, seat::Seat{T}, own::T) where {T}
    level, total, is_first = 0, own, thread_position() & 31 == 0
    while true
        is_first && post!(seat, level, total)
        earlier_at(seat, level) == 31 || return
        earlier = collect_level(fold, seat, level, own)
        is_first && (total = combine(fold, earlier, total))
        level += 1
    end
end

# For a whole block: `carry` followed by all the earlier tiles of the line. No tile's number reaches the last warp's
# level, so that warp posts instead.
@inline function look_back(fold::Fold{T}, seat::Seat{T}, carry::Carry{T}, own::T) where {T}
    levels = CuStaticSharedArray(T, LEVELS)
    warp = thread_position() >> 5
    if warp == LEVELS - 1
        post_totals!(fold, seat, own)
    elseif earlier_at(seat, warp) > 0
        total = collect_level(fold, seat, warp, own)
        thread_position() & 31 == 0 && (@inbounds levels[warp+1] = total)
    end
    sync_threads()
    for level in (LEVELS-2):-1:0
        earlier_at(seat, level) > 0 && (carry = Carry{T}(true, carried(fold, carry, @inbounds levels[level+1])))
    end
    return carry
end

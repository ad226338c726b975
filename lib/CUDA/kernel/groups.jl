"Cooperative groups: a block, a grid, or the lanes of a warp that are running together. Ranks count from 1."
module CG

import ..CUDA
using ..CUDA: @kernel_only, threadIdx, blockIdx, blockDim, gridDim, thread_offset, block_offset, threads_in_block,
    blocks_in_grid, LLVMPtr

export this_thread_block, this_grid, coalesced_threads

struct thread_block end
struct grid_group end
struct coalesced_group
    mask::UInt32
end

"The group of the threads in this block."
@kernel_only this_thread_block() = thread_block()
@kernel_only this_grid() = grid_group()
"The group of this warp's lanes that are running together here."
@kernel_only coalesced_threads() = coalesced_group(CUDA.active_mask())

@inline thread_rank(::thread_block) = thread_offset() + Int32(1)
@inline num_threads(::thread_block) = threads_in_block()
@inline thread_index(::thread_block) = threadIdx()
@inline group_index(::thread_block) = blockIdx()
@inline dim_threads(::thread_block) = blockDim()
@inline sync(::thread_block) = CUDA.sync_threads()

@inline thread_rank(::grid_group) = block_offset() * threads_in_block() + thread_offset() + 1
@inline num_threads(::grid_group) = blocks_in_grid() * threads_in_block()
@inline block_rank(::grid_group) = block_offset() + 1
@inline num_blocks(::grid_group) = blocks_in_grid()
@inline block_index(::grid_group) = blockIdx()
@inline dim_blocks(::grid_group) = gridDim()
@inline is_valid(::grid_group) = Core.device_call(:is_cooperative, Bool)

@inline function sync(grid::grid_group)
    is_valid(grid) || error("a grid can synchronise only if it is launched with `@cuda cooperative=true`")
    Core.barrier(:grid, true)
    return nothing
end

@inline thread_rank(g::coalesced_group) = count_ones(g.mask & CUDA.lanemask(<=)) % Int32
@inline num_threads(g::coalesced_group) = count_ones(g.mask) % Int32
@inline meta_group_rank(::coalesced_group) = Int32(1)
@inline meta_group_size(::coalesced_group) = Int32(1)
@inline sync(g::coalesced_group) = CUDA.sync_warp(g.mask)

# A rank outside the group stands for the calling thread.
@inline function shfl(g::coalesced_group, x, rank::Integer)
    rest = g.mask
    for _ in 2:(1 <= rank <= num_threads(g) ? Int(rank) : Int(thread_rank(g)))
        rest &= rest - UInt32(1)
    end
    return CUDA.shfl_sync(g.mask, x, trailing_zeros(rest) + 1)
end

@inline shfl_up(g::coalesced_group, x, distance::Integer) = shfl(g, x, thread_rank(g) - distance)
@inline shfl_down(g::coalesced_group, x, distance::Integer) = shfl(g, x, thread_rank(g) + distance)

# Nothing waits on arrival, and everything in `barrier_wait`.
@inline barrier_arrive(::Union{thread_block,grid_group}) = nothing
@inline barrier_wait(group::Union{thread_block,grid_group}, token=nothing) = sync(group)

"The group's threads copy `bytes` bytes between them. The copy is complete after `wait(group)`."
@inline function memcpy_async(group::Union{thread_block,coalesced_group}, to::LLVMPtr{T}, from::LLVMPtr{T}, bytes::Integer) where {T}
    bytes % sizeof(T) == 0 || throw(ArgumentError("memcpy_async copies whole elements"))
    for i in Int(thread_rank(group)):Int(num_threads(group)):Int(bytes) ÷ sizeof(T)
        unsafe_store!(to, unsafe_load(from, i), i)
    end
    return nothing
end

@inline wait(group::Union{thread_block,coalesced_group}) = sync(group)
@inline wait_prior(group::Union{thread_block,coalesced_group}, stages::Integer) = sync(group)

end

const this_grid = CG.this_grid
@inline sync_grid(grid::CG.grid_group) = CG.sync(grid)

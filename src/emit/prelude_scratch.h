// prelude_scratch.h: the allocator for a thread's temporary arrays. It follows the target's prelude, where needed.
//
// Scratch memory is a row of blocks, each behind a header. Blocks never move; emit/scratch.c says which are dead.

typedef struct {
    i64 size;   // with this header; a multiple of 16
    u64 serial; // counts allocations from 1; 0 if the block is free
} KilnBlock;

#define kiln_scratch_top(kt) ((kt)->state[1])
#define kiln_scratch_serial(kt) ((kt)->state[2])
#define kiln_scratch_size(kt) KILN_SCRATCH_BYTES
#define kiln_scratch_sweep(kt, since, roots, count)                                                                    \
    (kiln_scratch_top(kt) = kiln_free_blocks((kt)->scratch, kiln_scratch_top(kt), since, roots, count))

// The first gap that is large enough, or 0.
static __attribute__((noinline)) KilnBlock *kiln_take_block(char *start, i64 top, u64 serial, i64 bytes)
{
    if (bytes < 0 || bytes > KILN_SCRATCH_BYTES)
        return 0;
    i64 size = (bytes + 31) & -16, at = 0;
    KilnBlock *block = (KilnBlock *)start;
    for (; at < top && (block->serial || block->size < size); block = (KilnBlock *)(start + at))
        at += block->size;
    if (at + size > KILN_SCRATCH_BYTES)
        return 0;
    if (at < top && block->size > size) {
        KilnBlock rest = {block->size - size, 0};
        *(KilnBlock *)(start + at + size) = rest;
    }
    block->size = size;
    block->serial = serial;
    return block;
}

KILN_HELPER char *kiln_scratch_new(KilnThread *kt, i64 bytes)
{
    KilnBlock *block = kiln_take_block(kt->scratch, kiln_scratch_top(kt), ++kiln_scratch_serial(kt), bytes);
    if ((char *)block == kt->scratch + kiln_scratch_top(kt))
        kiln_scratch_top(kt) += block->size;
    return block ? (char *)(block + 1) : 0;
}

// Frees the blocks newer than `since` that no root points into, joins neighbouring gaps, and gives the new top.
static __attribute__((noinline)) u64 kiln_free_blocks(char *start, u64 top, u64 since, char *const *roots, int count)
{
    KilnBlock *gap = 0;
    for (char *at = start; at < start + top;) {
        KilnBlock *block = (KilnBlock *)at;
        int is_live = block->serial && block->serial <= since;
        at += block->size;
        for (int i = 0; i < count; i++)
            is_live |= block->serial && roots[i] > (char *)block && roots[i] <= at;
        if (is_live)
            gap = 0;
        else if (gap)
            gap->size += block->size;
        else
            (gap = block)->serial = 0;
    }
    return gap ? (u64)((char *)gap - start) : top;
}

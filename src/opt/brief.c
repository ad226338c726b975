// brief.c: marks the loops that are sure to end in a moment, such as those over a small static array.
//
// Native code need not poll in them, nor take them over from the VM. Both would keep their values out of registers.
#include "opt/counted.h"
#include "opt/passes.h"

enum { MOST_STEPS = 1 << 17, TOO_MANY = MOST_STEPS + 1 };

static int64_t most_turns(const Loop *loop)
{
    Counted c = {.loop = loop};
    int64_t start, limit;
    if (!counted_find(&c) || !node_is_integer(c.limit, &limit) ||
        !node_is_integer(node_arg(c.counter, block_pred_index(loop->header, loop->preheader)), &start))
        return TOO_MANY;
    return start <= limit && start >= -MOST_STEPS && limit >= 0 && limit <= MOST_STEPS ? limit - start + 1 : TOO_MANY;
}

static int64_t steps_in(const Block *block)
{
    vec_each(node, &block->nodes)
        if (node->op == OP_BUILTIN || (node->effects & (FX_CALLS | FX_ALLOCATES) && !(node->flags & NODE_IS_LOCAL)))
            return TOO_MANY;
    return block_length(block);
}

void find_brief_loops(const Graph *graph)
{
    int64_t *steps = mem_alloc((size_t)graph->blocks.count * sizeof *steps); // by header: of one turn
    vec_each(block, &graph->blocks)
        if (block->loop)
            steps[block->loop->header->id] += steps_in(block);
    for (int i = graph->loops.count - 1; i >= 0; i--) {
        Loop *loop = graph->loops.items[i];
        int64_t total = most_turns(loop) * MIN_OF(steps[loop->header->id], TOO_MANY);
        loop->is_brief = total <= MOST_STEPS;
        if (loop->outer)
            steps[loop->outer->header->id] += total;
    }
    free(steps);
}

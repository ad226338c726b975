// lockstep_size.c: how many threads run together.
//
// Memory is read fastest in long runs. Neighbouring blocks therefore fuse into one row where they can, and otherwise
// take turns at a grid-stride loop. Both multiply what is kept between segments, which should stay in the first cache.
#include "opt/lockstep.h"

enum {
    CACHED_BYTES = 16 << 10,
    STACK_BYTES = 1 << 20,
    FEWEST_FUSED_THREADS = 256,
    MOST_FUSED_THREADS = 8192,
    INTERLEAVED_THREADS = 2048,
    MOST_INTERLEAVED_BLOCKS = 16,
    STRIDE_DEPTH = 6,
};

// Gives the bytes that this adds for each thread.
static size_t keep(Lockstep *plan, const Node *node)
{
    if (value_class(plan, node) != VALUE_VARYING || plan->is_kept[node->id] || !node->type->size)
        return 0;
    plan->is_kept[node->id] = true;
    return node->type->size;
}

static size_t keep_operands(Lockstep *plan, const Node *user)
{
    const Block *block = user->block;
    bool is_given = user->op == OP_PHI && (plan->blocks[block->id].starts_segment ||
                                           (is_header(block) && plan->blocks[block->loop->preheader->id].races_ahead));
    size_t bytes = is_given ? keep(plan, user) : 0;
    bytes += plan->is_summed[user->id] ? user->type->size : 0;
    bytes += is_device_call(user, "set_state") ? sizeof(uint64_t) : 0;
    vec_each(arg, &user->args) {
        const Block *at = user->op == OP_PHI ? user->block->preds.items[arg_at] : user->block;
        if (arg->block && plan->blocks[arg->block->id].segment != plan->blocks[at->id].segment)
            bytes += keep(plan, arg);
    }
    return bytes;
}

static bool follows_grid_width(const Node *node, int depth)
{
    if (node->op == OP_KERNEL_INDEX)
        return node_arg(node, 0)->value.integer == INDEX_GRID_SIZE;
    vec_each(arg, &node->args)
        if (depth > 0 && node->op != OP_PHI && follows_grid_width(arg, depth - 1))
            return true;
    return false;
}

static bool strides_over_grid(const Lockstep *plan, const Loop *loop)
{
    vec_each(phi, &loop->header->phis)
        vec_each(next, &phi->args)
            if (value_class(plan, phi) == VALUE_UNIFORM && next->op == OP_ADD_INT && node_arg(next, 0) == phi &&
                follows_grid_width(node_arg(next, 1), STRIDE_DEPTH))
                return true;
    return false;
}

static void interleave(const Graph *graph, Lockstep *plan, int blocks)
{
    vec_each(loop, &graph->loops) {
        BlockPlan *header = &plan->blocks[loop->header->id];
        header->takes_turns = !header->is_apart && header->step == STEP_STRIDE && strides_over_grid(plan, loop);
        if (header->takes_turns)
            plan->interleaved_blocks = blocks;
    }
}

bool size_lockstep(const Graph *graph, Lockstep *plan)
{
    const int *size = plan->size;
    size_t bytes = 0;
    plan->is_kept = ARENA_ARRAY(graph->arena, bool, graph->node_count);
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            bytes += keep_operands(plan, block_node(block, i));
    int cached = MOST_FUSED_THREADS;
    while ((size_t)cached * bytes > CACHED_BYTES)
        cached /= 2;
    plan->fused_blocks = plan->interleaved_blocks = 1;
    if (uses_only_global_index(graph, 0, size[0]))
        plan->fused_blocks = MAX_OF(MAX_OF(cached, FEWEST_FUSED_THREADS) / size[0], 1);
    else if (size[1] * size[2] == 1 && INTERLEAVED_THREADS / size[0] > 1 && cached >= size[0])
        interleave(graph, plan, MIN_OF(INTERLEAVED_THREADS / size[0], MOST_INTERLEAVED_BLOCKS));
    plan->thread_bytes = bytes;
    return bytes * (size_t)lockstep_width(plan) <= STACK_BYTES;
}

// An interior may keep far more than the whole kernel does, and both are on the stack.
bool size_interior(Lockstep *plan, Lockstep *interior)
{
    size_t most_blocks = STACK_BYTES / 2 / MAX_OF(interior->thread_bytes * (size_t)plan->size[0], 1);
    if (!most_blocks)
        return false;
    interior->fused_blocks = plan->fused_blocks = MIN_OF(plan->fused_blocks, (int)most_blocks);
    return true;
}

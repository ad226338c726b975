// lockstep_sums.c: atomic additions to one place, which a group can add up first and then make once.
//
// Cores that contend for one word take tens of nanoseconds for each addition. The sum is added at the end of the
// segment, so a thread must do nothing later in it that could tell.
#include "opt/lockstep.h"

static bool is_unused_addition(const Node *node, const bool *is_used)
{
    return node->op == OP_ATOMIC && !is_used[node->id] && strcmp(node_arg(node, 0)->value.symbol->text, "add") == 0;
}

// Additions commute with each other.
static bool could_tell(const Node *node, const bool *is_used)
{
    return node->effects & (FX_READS | FX_WRITES) && node->op != OP_RAISE && !uses_generator(node) &&
           !is_device_call(node, "seed") && !is_unused_addition(node, is_used);
}

static bool *find_used(const Graph *graph)
{
    bool *is_used = mem_alloc((size_t)graph->node_count);
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            vec_each(arg, &block_node(block, i)->args)
                is_used[arg->id] = true;
    return is_used;
}

// Whether a thread can come back to an earlier block of the segment from here.
static bool is_in_own_loop(const Lockstep *plan, const Block *block)
{
    return block->loop && plan_of(plan, block->loop->header)->is_apart;
}

static bool loop_could_tell(const Lockstep *plan, const Block *block, const bool *is_used)
{
    const Loop *loop = block->loop;
    while (loop->outer && is_in_own_loop(plan, loop->outer->header))
        loop = loop->outer;
    vec_each(member, &loop->blocks)
        vec_each(node, &member->nodes)
            if (could_tell(node, is_used))
                return true;
    return false;
}

void find_summed_atomics(Lockstep *plan)
{
    const Graph *graph = plan->graph;
    bool *is_used = find_used(graph), *is_followed = mem_alloc((size_t)graph->blocks.count); // by segment
    plan->is_summed = ARENA_ARRAY(graph->arena, bool, graph->node_count);
    for (int at = graph->blocks.count - 1; at >= 0; at--) {
        const Block *block = graph->blocks.items[at];
        bool *follows = &is_followed[plan->blocks[at].segment->id];
        for (int i = block->nodes.count - 1; !block->is_cold && i >= 0; i--) {
            const Node *node = block->nodes.items[i];
            plan->is_summed[node->id] = !*follows && is_unused_addition(node, is_used) &&
                                        value_class(plan, node_arg(node, 1)) == VALUE_UNIFORM &&
                                        !(is_in_own_loop(plan, block) && loop_could_tell(plan, block, is_used));
            *follows |= could_tell(node, is_used);
        }
    }
    free(is_used);
    free(is_followed);
}

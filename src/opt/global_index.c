// global_index.c: whether a kernel tells its threads apart only by their index in the whole grid.
//
// Then it does not matter where one block ends and the next begins, and threads may be regrouped.
#include "opt/passes.h"

enum { MAX_FACTOR = 1 << 16 };

// How much of the thread's and of the block's index a value holds, while the two are not yet in step.
typedef struct {
    int64_t thread, block;
} Share;

static bool is_whole(Share share)
{
    return !share.thread && !share.block;
}

// False if the node does something with a partial index other than adding to it or scaling it.
static bool share_of(const Node *node, const Share *shares, Share *share)
{
    bool has_partial = false;
    vec_each(arg, &node->args)
        has_partial |= !is_whole(shares[arg->id]);
    if (!has_partial)
        return true;
    Share x = shares[node_arg(node, 0)->id], y = shares[vec_last(&node->args)->id];
    int64_t factor = node->op == OP_SUB_INT ? -1 : 1;
    if (node->op == OP_MUL_INT && node_is_integer(node_arg(node, 1), &factor) && llabs(factor) < MAX_FACTOR)
        *share = (Share){x.thread * factor, x.block * factor};
    else if (node->op == OP_ADD_INT || node->op == OP_SUB_INT || node->op == OP_CONVERT)
        *share = (Share){x.thread + factor * y.thread, x.block + factor * y.block};
    else
        return false;
    return node->flags & NODE_NO_OVERFLOW && node->type->scalar == SCALAR_SIGNED && node->type->size >= 4 &&
           llabs(share->thread) <= 1 && llabs(share->block) < MAX_FACTOR;
}

bool uses_only_global_index(const Graph *graph, int axis, int block_size)
{
    Share *shares = mem_alloc((size_t)graph->node_count * sizeof *shares);
    bool holds = true;
    // Twice, so that a loop's phis see what comes round.
    for (int pass = 0; pass < 2; pass++) {
        vec_each(block, &graph->blocks) {
            for (int i = 0; holds && i < block_length(block); i++) {
                const Node *node = block_node(block, i);
                int64_t k = node->op == OP_KERNEL_INDEX ? node_arg(node, 0)->value.integer : -1;
                Share share = {k == INDEX_THREAD + axis, k == INDEX_BLOCK + axis};
                holds = share_of(node, shares, &share) && node->op != OP_SHARED_STATIC &&
                        node->op != OP_SHARED_DYNAMIC && !(node->effects & FX_CONVERGENT);
                shares[node->id] = share.block == share.thread * block_size ? (Share){0} : share;
            }
        }
    }
    free(shares);
    return holds;
}

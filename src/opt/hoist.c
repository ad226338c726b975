// hoist.c: moves what is the same in every turn of a loop to before the loop.
//
// Hoisted nodes run even if the loop would not have reached them, so only those that can't fail are moved.
#include "opt/passes.h"

static bool can_run_early(const Node *node)
{
    switch (node->op) {
    case OP_DIV_INT:
    case OP_REM_INT: // a guard may be what rules out zero
    case OP_CAST:
    case OP_PICK:
    case OP_PARAMETER: return false;
    case OP_GET_GLOBAL: return node->effects == FX_READS;
    case OP_EXTRACT:
    case OP_READ_FIELD:
    case OP_STRING_LENGTH:
    case OP_DATA_POINTER:
        return !(node->effects & FX_THROWS) && !(node_arg(node, 0)->flags & NODE_MAY_BE_UNDEFINED) &&
               node_arg(node, 0)->op != OP_UNDEFINED;
    default: return !(node->effects & ~FX_KERNEL);
    }
}

static bool is_invariant(const Loop *loop, const Nodes *writers, const Node *node)
{
    vec_each(arg, &node->args)
        if (loop_contains(loop, arg->block))
            return false;
    return !(node->effects & FX_READS) || !any_clobbers(writers, node);
}

static void hoist_from(Graph *graph, const Loop *loop)
{
    Nodes writers = {0};
    vec_each(block, &loop->blocks)
        vec_each(node, &block->nodes)
            note_writer(&writers, node);
    vec_each(block, &loop->blocks) {
        int kept = 0;
        vec_each(node, &block->nodes) {
            if (can_run_early(node) && is_invariant(loop, &writers, node)) {
                node->flags &= ~(unsigned)NODE_NO_OVERFLOW; // that may have followed from a test in the loop
                block_append(graph, loop->preheader, node);
            } else {
                block->nodes.items[kept++] = node;
            }
        }
        block->nodes.count = kept;
    }
    vec_free(&writers);
}

void hoist_invariants(Graph *graph)
{
    for (int i = graph->loops.count - 1; i >= 0; i--)
        hoist_from(graph, graph->loops.items[i]);
}

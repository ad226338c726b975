// escape.c: finds the mutable objects that can live in a C variable, and those that raw pointers point into.
#include "opt/passes.h"

// Whether `user` only looks at its operand number `i` in passing.
static bool is_passing_use(const Graph *graph, const Node *user, int i)
{
    switch (user->op) {
    case OP_EXTRACT:
    case OP_READ_FIELD:
    case OP_DATA_POINTER:
    case OP_KEEP_ALIVE: return true;
    case OP_WRITE_FIELD:
    case OP_LOAD:
    case OP_STORE: return i == 0;
    case OP_EXPOSE: return graph->side != SIDE_HOST;
    default: return false;
    }
}

static void note_uses(const Graph *graph, const Node *user)
{
    // In a kernel, an object that is made only once can't be confused with a later one, wherever it goes.
    bool is_kernel = graph->side != SIDE_HOST;
    for (int i = 0; i < user->args.count; i++) {
        Node *arg = node_arg(user, i);
        if (user->op == OP_EXPOSE)
            arg->flags |= NODE_IS_EXPOSED;
        bool is_harmless =
            is_kernel && arg->block && (user->block->is_cold || (!arg->block->loop && user->op != OP_RETURN));
        if (!is_harmless && !is_passing_use(graph, user, i))
            arg->flags &= ~(unsigned)NODE_IS_LOCAL;
    }
}

void find_local_objects(Graph *graph)
{
    enum { MAX_LOCAL_BYTES = 1 << 14 };
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (node->op == OP_ALLOCATE &&
                (graph->side != SIDE_HOST || (!node->type->has_values && node->type->size <= MAX_LOCAL_BYTES &&
                                              node->type != graph->cx->types.Resource)))
                node->flags |= NODE_IS_LOCAL;
    vec_each(block, &graph->blocks) {
        for (int i = 0; i < block_length(block); i++)
            note_uses(graph, block_node(block, i));
    }
}

// escape.c: finds the mutable objects that can live in a C variable, and those that raw pointers point into.
//
// A kernel has no heap, so one with any other mutable object is refused.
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
    // In a kernel, an object that is made only once can't be confused with a later one.
    bool is_kernel = graph->side != SIDE_HOST;
    for (int i = 0; i < user->args.count; i++) {
        Node *arg = node_arg(user, i);
        if (user->op == OP_EXPOSE)
            arg->flags |= NODE_IS_EXPOSED;
        bool is_harmless = is_kernel && arg->block && (user->block->is_cold || !arg->block->loop);
        if (!is_harmless && !is_passing_use(graph, user, i))
            arg->flags &= ~(unsigned)NODE_IS_LOCAL;
    }
}

// Marks whatever objects the node may be, or hold, as outliving the function.
static void note_leaving(const Context *cx, Node *node, bool *is_seen)
{
    Nodes work = {0};
    vec_push(&work, node);
    while (work.count) {
        Node *next = vec_pop(&work);
        if (!next->block || !is_kernel_object(cx, next->type) || is_seen[next->id])
            continue;
        is_seen[next->id] = true;
        next->flags &= ~(unsigned)NODE_IS_LOCAL;
        vec_each(arg, &next->args)
            if (arg->type == next->type || arg->type->has_values || next->type->has_values)
                vec_push(&work, arg);
    }
    vec_free(&work);
}

static bool is_from_caller(const Node *object)
{
    while (object->op == OP_READ_FIELD || object->op == OP_EXTRACT)
        object = node_arg(object, 0);
    return object->op == OP_PARAMETER;
}

// A kernel's recursive function can't hand its own objects to its caller, since they go with its frame.
static void find_leaving_objects(const Graph *graph)
{
    bool *is_seen = mem_alloc((size_t)graph->node_count);
    vec_each(block, &graph->blocks) {
        if (block->end->op == OP_RETURN)
            note_leaving(graph->cx, node_arg(block->end, 0), is_seen);
        vec_each(node, &block->nodes)
            if (node->op == OP_WRITE_FIELD && is_from_caller(node_arg(node, 0)))
                note_leaving(graph->cx, node_arg(node, 1), is_seen);
    }
    free(is_seen);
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
    if (graph->side != SIDE_HOST)
        find_leaving_objects(graph);
}

// watch.c: the calls through which a CPU kernel tells `--check` what it is about to do.
//
// Each call names its node by its place in KernelUnit.watched, and the answer says whether the thread is to stop.
#include "emit/emitter.h"

static bool is_fence(const Node *node)
{
    return node->op == OP_DEVICE_CALL && strncmp(node_arg(node, 0)->value.symbol->text, "fence_", 6) == 0;
}

// The pointer, the index and the stored value; NULL for a node that is not watched.
static const char *watched_operands(Emitter *e, const Node *node)
{
    switch (node->op) {
    case OP_LOAD:
    case OP_STORE:
        if (is_ghost(pointer_element(node_arg(node, 1)->type)))
            return NULL;
        return formatted(e, "%s, %s, %s", c_value(e, node_arg(node, 1)), c_value(e, node_arg(node, 2)),
                         node->op == OP_LOAD ? "0" : formatted(e, "&%s", c_variable(e, node_arg(node, 3))));
    case OP_ATOMIC: return formatted(e, "%s, 0, 0", c_value(e, node_arg(node, 1)));
    default:
        return node->op == OP_BARRIER || node->op == OP_WARP || node->op == OP_INVOKE || is_fence(node) ? "0, 0, 0"
                                                                                                        : NULL;
    }
}

void emit_watch_before(Emitter *e, const Node *node)
{
    KernelUnit *unit = e->unit;
    const char *operands = unit->is_watched ? watched_operands(e, node) : NULL;
    if (!operands)
        return;
    line(e, "if (kt->watch(kt, %d, %s)) return;", unit->watched.count, operands);
    vec_push_in(e->graph->arena, &unit->watched, (Node *)node);
}

void emit_watch_after(Emitter *e, const Node *node)
{
    if (((KernelUnit *)e->unit)->is_watched && node->op == OP_INVOKE)
        line(e, "kt->watch(kt, KILN_ACTION_RETURNED, 0, 0, 0);");
}

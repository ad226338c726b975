// clean.c: tidies control flow, and removes nodes that nothing needs.
//
// Keeps true: a block with phis is only ever reached by jumps, so their moves have a place to go.
#include "opt/passes.h"

static void become_jump(Block *block, int taken)
{
    Block *target = block->next[taken];
    block_unlink(block, 1 - taken);
    block->next[0] = target;
    block->next[1] = NULL;
    block->end->op = OP_JUMP;
    block->end->args.count = 0;
}

static bool is_empty(const Block *block)
{
    return !block->phis.count && !block->nodes.count;
}

static bool simplify_branch(Block *block)
{
    Node **condition = &block->end->args.items[0];
    bool is_negated = (*condition)->op == OP_NOT_INT;
    while ((*condition)->op == OP_NOT_INT) {
        *condition = node_arg(*condition, 0);
        Block *first = block->next[0];
        block->next[0] = block->next[1];
        block->next[1] = first;
    }
    Block *a = block->next[0], *b = block->next[1];
    if ((*condition)->op == OP_CONSTANT || (*condition)->op == OP_UNDEFINED)
        become_jump(block, !(*condition)->value.bits);
    else if (is_empty(b) && b->end->op == OP_UNREACHABLE)
        become_jump(block, 0);
    else if (is_empty(a) &&
             (a->end->op == OP_UNREACHABLE || (is_empty(b) && a->end->op == OP_JUMP && b->end->op == OP_JUMP &&
                                               a->next[0] == b->next[0] && !a->next[0]->phis.count)))
        become_jump(block, 1);
    return is_negated || block->end->op == OP_JUMP;
}

static bool same_value(const Node *a, const Node *b)
{
    return a == b || (a->op == OP_CONSTANT && b->op == OP_CONSTANT && value_egal(a->value, b->value));
}

// The one value that a phi can have, or NULL.
static Node *only_value(Node *phi)
{
    Node *only = NULL, *undefined = NULL;
    vec_each(arg, &phi->args) {
        arg = node_resolve(arg);
        if (arg->op == OP_UNDEFINED)
            undefined = arg;
        else if (arg != phi && only && !same_value(only, arg))
            return NULL;
        else if (arg != phi)
            only = arg;
    }
    if (only && undefined && only->block &&
        (only->block == phi->block || !block_dominates(only->block, phi->block) || !only->type->is_bits))
        return NULL;
    return only ? only : undefined;
}

static bool remove_trivial_phis(Graph *graph)
{
    int rounds = 0;
    for (bool changed = true; changed; rounds++) {
        changed = false;
        vec_each(block, &graph->blocks)
            vec_each(phi, &block->phis)
                if (!phi->replacement && (phi->replacement = only_value(phi)))
                    changed = true;
    }
    if (rounds > 1)
        graph_apply_replacements(graph);
    return rounds > 1;
}

static void absorb_successor(Graph *graph, Block *block)
{
    Block *next = block->next[0];
    vec_each(node, &next->nodes)
        block_append(graph, block, node);
    block_take_end(block, next);
    next->nodes.count = next->preds.count = 0;
}

static bool merge_blocks(Graph *graph)
{
    bool has_merged = false;
    vec_each(block, &graph->blocks) {
        while (block_successors(block) == 1 && block->next[0]->preds.count == 1 && !block->next[0]->phis.count) {
            absorb_successor(graph, block);
            has_merged = true;
        }
    }
    if (has_merged)
        graph_analyse(graph);
    return has_merged;
}

bool clean_control_flow(Graph *graph)
{
    bool has_changed = false;
    vec_each(block, &graph->blocks)
        has_changed |= block->end->op == OP_BRANCH && simplify_branch(block);
    if (has_changed)
        graph_analyse(graph);
    has_changed |= remove_trivial_phis(graph);
    return merge_blocks(graph) || has_changed;
}

static void need(bool *is_needed, Nodes *work, Node *node)
{
    if (!is_needed[node->id]) {
        is_needed[node->id] = true;
        vec_push(work, node);
    }
}

static void keep_needed(const bool *is_needed, Nodes *nodes)
{
    int kept = 0;
    vec_each(node, nodes)
        if (is_needed[node->id])
            nodes->items[kept++] = node;
    nodes->count = kept;
}

void remove_dead_nodes(Graph *graph)
{
    bool *is_needed = mem_alloc((size_t)graph->node_count);
    Nodes work = {0};
    vec_each(block, &graph->blocks) {
        need(is_needed, &work, block->end);
        vec_each(node, &block->nodes)
            if (!node_is_removable(node))
                need(is_needed, &work, node);
    }
    while (work.count) {
        const Node *node = vec_pop(&work);
        vec_each(arg, &node->args)
            need(is_needed, &work, arg);
    }
    vec_each(block, &graph->blocks) {
        keep_needed(is_needed, &block->phis);
        keep_needed(is_needed, &block->nodes);
    }
    keep_needed(is_needed, &graph->params);
    vec_free(&work);
    free(is_needed);
}

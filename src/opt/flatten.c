// flatten.c: replaces a branch whose two sides are short and can't fail by selects.
//
// That turns `a && b`, `x > 0 ? x : 0` and the tags of unions into plain values, which
// the other passes can reason about and a compiler can vectorise.
#include "opt/passes.h"

enum { MAX_SIDE_NODES = 3, MAX_SELECTS = 6 };

static bool is_cheap(const Node *node)
{
    Op op = node->op;
    return op == OP_SELECT ? node->type->scalar != SCALAR_NONE
                           : op_is_arithmetic(op) && op != OP_MATH && op != OP_DIV_INT && op != OP_REM_INT &&
                                 op != OP_DIV_FLOAT && node->type->size <= sizeof(uint64_t);
}

static bool is_short(const Block *side)
{
    vec_each(node, &side->nodes)
        if (!is_cheap(node))
            return false;
    return side->preds.count == 1 && side->end->op == OP_JUMP && side->nodes.count <= MAX_SIDE_NODES;
}

static bool can_flatten(const Block *block)
{
    if (block_successors(block) != 2 || !is_short(block->next[0]) || !is_short(block->next[1]))
        return false;
    const Block *meeting = block->next[0]->next[0];
    if (meeting != block->next[1]->next[0] || meeting->id <= block->id || meeting->phis.count > MAX_SELECTS)
        return false;
    vec_each(phi, &meeting->phis)
        if (!phi->type->scalar)
            return false;
    return true;
}

static void flatten(Graph *graph, Block *block)
{
    Block *sides[] = {block->next[0], block->next[1]}, *meeting = sides[0]->next[0];
    int edges[] = {block_pred_index(meeting, sides[0]), block_pred_index(meeting, sides[1])};
    for (int i = 0; i < 2; i++) {
        vec_each(node, &sides[i]->nodes) {
            node->flags &= ~(unsigned)NODE_NO_OVERFLOW;
            block_append(graph, block, node);
        }
        sides[i]->nodes.count = 0;
    }
    vec_each(phi, &meeting->phis) {
        Node *args[] = {node_arg(block->end, 0), node_arg(phi, edges[0]), node_arg(phi, edges[1])};
        Node *select = phi->args.items[edges[0]] = graph_node(graph, OP_SELECT, phi->type, args, 3);
        select->site = block->end->site;
        block_append(graph, block, select);
    }
    block->end->args.items[0] = node_constant(graph, value_bool(graph->cx, true));
}

void flatten_branches(Graph *graph)
{
    for (bool changed = true; changed;) {
        changed = false;
        vec_each(block, &graph->blocks) {
            if (can_flatten(block)) {
                flatten(graph, block);
                changed = true;
            }
        }
        if (changed)
            clean_control_flow(graph);
    }
}

// counted.c: recognising a counted loop, and adding nodes and blocks round it.
#include "opt/counted.h"

bool counted_is_invariant(const Counted *c, const Node *node)
{
    return !loop_contains(c->loop, node->block);
}

bool loop_is_users(const Graph *graph, const Loop *loop)
{
    const Site *site = loop->header->end->site;
    return site && span_is_user(&graph->cx->sources, site->span);
}

bool node_is_word(const Node *node)
{
    return (node->type->scalar == SCALAR_SIGNED || node->type->scalar == SCALAR_UNSIGNED) &&
           node->type->size == sizeof(int64_t);
}

bool counted_find(Counted *c)
{
    const Block *header = c->loop->header;
    if (header->preds.count != 2 || header->end->op != OP_BRANCH || loop_contains(c->loop, header->next[1]))
        return false;
    vec_each(node, &header->nodes)
        if (node->effects & ~FX_READS) // the header runs once more than it did
            return false;
    const Node *test = node_arg(header->end, 0);
    if (test->op != OP_LT_INT)
        return false;
    c->counter = node_arg(test, 0);
    c->limit = node_arg(test, 1);
    if (c->counter->op != OP_PHI || c->counter->block != header || !node_is_word(c->counter) ||
        !counted_is_invariant(c, c->limit))
        return false;
    const Node *next = node_arg(c->counter, 1 - block_pred_index(header, c->loop->preheader));
    int64_t step;
    return next->op == OP_ADD_INT && node_arg(next, 0) == c->counter && node_is_integer(node_arg(next, 1), &step) &&
           step == 1;
}

Node *counted_add(Counted *c, Op op, Type *type, Node *x, Node *y)
{
    Node *node = graph_node(c->graph, op, type, (Node *[]){x, y}, y ? 2 : 1);
    node->site = c->loop->header->end->site;
    block_append(c->graph, c->place, node);
    return node;
}

Node *counted_word(Counted *c, Type *type, uint64_t bits)
{
    return node_constant(c->graph, (Value){.type = type, .bits = bits});
}

Block *counted_block(Counted *c)
{
    Block *block = block_new(c->graph);
    block->end = graph_node(c->graph, OP_JUMP, c->graph->cx->types.Nothing, NULL, 0);
    block->end->block = block;
    block->end->site = c->loop->header->end->site;
    return block;
}

void header_enter_from(Block *header, int entry, Block *preheader)
{
    header->preds.items[entry] = preheader;
    preheader->next[0] = header;
}

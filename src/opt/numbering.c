// numbering.c: replaces a node by an equal one that dominates it, and a test by its answer where a branch gave one.
//
// A field read counts as pure if nothing in the graph can change the field; otherwise it is reused only within a block.
//
// Blocks are taken in preorder of the dominator tree. What does not dominate one block then dominates no later one,
// so only the latest node of a kind, and the latest answer to a test, are worth keeping.
#include "opt/passes.h"

typedef struct {
    const Block *from; // it holds wherever this dominates
    bool truth;
} Answer;

typedef struct {
    Graph *graph;
    Table seen;      // places in `latest`
    Node **latest;   // by the first node of each kind
    Answer *answers; // by node
    Nodes writers;   // outside cold blocks
    Nodes reads;     // still good at this point of the current block
} Numbering;

static bool has_offset(const Node *node)
{
    return node->op == OP_EXTRACT || node->op == OP_READ_FIELD;
}

static bool same_operand(const Node *a, const Node *b)
{
    return a == b || (a->op == OP_CONSTANT && b->op == OP_CONSTANT && a->value.type == b->value.type &&
                      a->value.bits == b->value.bits);
}

static bool computes_the_same(const Node *a, const Node *b)
{
    if (a->op != b->op || a->type != b->type || a->args.count != b->args.count ||
        (has_offset(a) && a->offset != b->offset))
        return false;
    if (a->op == OP_GET_GLOBAL)
        return a->binding == b->binding;
    for (int i = 0; i < a->args.count; i++)
        if (!same_operand(node_arg(a, i), node_arg(b, i)))
            return false;
    return true;
}

static bool holds_the_same(const void *place, const void *node)
{
    return computes_the_same(*(Node *const *)place, node);
}

static uint64_t hash_node(const Node *node)
{
    uint64_t hash = hash_mix(node->op, has_offset(node) ? node->offset : 0);
    vec_each(arg, &node->args)
        hash = hash_mix(hash, arg->op == OP_CONSTANT ? arg->value.bits : (uint64_t)arg->id);
    return hash;
}

static Node *dominating_equal(Numbering *n, Node *node)
{
    uint64_t hash = hash_node(node);
    Node **place = table_find(&n->seen, hash, holds_the_same, node);
    if (place && block_dominates((*place)->block, node->block))
        return *place;
    if (!place)
        table_add(&n->seen, hash, place = &n->latest[node->id]);
    return *place = node;
}

static Node *earlier_read(Numbering *n, Node *read)
{
    vec_each(earlier, &n->reads) {
        if (computes_the_same(earlier, read))
            return earlier;
        if (earlier->op == OP_WRITE_FIELD && read->op == OP_READ_FIELD && node_arg(earlier, 0) == node_arg(read, 0) &&
            earlier->offset == read->offset && node_arg(earlier, 1)->type == read->type)
            return node_arg(earlier, 1);
    }
    vec_push(&n->reads, read);
    return read;
}

static void forget_clobbered(Numbering *n, Node *writer)
{
    int kept = 0;
    vec_each(read, &n->reads)
        if (!node_clobbers(writer, read))
            n->reads.items[kept++] = read;
    n->reads.count = kept;
    if (writer->op == OP_WRITE_FIELD)
        vec_push(&n->reads, writer);
}

static Node *equal_node(Numbering *n, Node *node)
{
    if (node->effects & (FX_WRITES | FX_CALLS))
        forget_clobbered(n, node);
    bool is_read = node->op == OP_READ_FIELD || (node->op == OP_GET_GLOBAL && node->effects == FX_READS);
    if (is_read && (node->block->is_cold || any_clobbers(&n->writers, node)))
        return earlier_read(n, node);
    if (node->op == OP_PARAMETER || (!is_read && node->effects & ~FX_KERNEL))
        return node;
    return dominating_equal(n, node);
}

static void note_answer(Numbering *n, const Block *block)
{
    const Block *pred = block->preds.count == 1 ? block->preds.items[0] : NULL;
    if (pred && pred->end->op == OP_BRANCH && node_arg(pred->end, 0)->block)
        n->answers[node_arg(pred->end, 0)->id] = (Answer){block, pred->next[0] == block};
}

// The test as a constant, if `block` is reached only through one side of a branch on it.
static Node *with_known_answer(const Numbering *n, Node *test, const Block *block)
{
    if (!test->block || test->type != n->graph->cx->types.Bool)
        return test;
    Answer answer = n->answers[test->id];
    bool is_known = answer.from && block_dominates(answer.from, block);
    return is_known ? node_constant(n->graph, value_bool(n->graph->cx, answer.truth)) : test;
}

static void update_operands(const Numbering *n, Node *node)
{
    for (int i = 0; i < node->args.count; i++)
        node->args.items[i] = with_known_answer(n, node_resolve(node_arg(node, i)), node->block);
}

static void number_block(Numbering *n, Block *block)
{
    n->reads.count = 0;
    note_answer(n, block);
    vec_each(node, &block->nodes) {
        update_operands(n, node);
        Node *equal = node_simplify(n->graph, node);
        equal = equal == node ? equal_node(n, node) : equal;
        if (equal != node)
            node->replacement = equal;
    }
    update_operands(n, block->end);
}

void number_values(Graph *graph)
{
    Arena arena = {0};
    Numbering n = {.graph = graph,
                   .latest = ARENA_ARRAY(&arena, Node *, graph->node_count),
                   .answers = ARENA_ARRAY(&arena, Answer, graph->node_count)};
    Block **preorder = ARENA_ARRAY(&arena, Block *, graph->blocks.count);
    vec_each(block, &graph->blocks) {
        preorder[block->tree_first] = block;
        for (int i = 0; !block->is_cold && i < block->nodes.count; i++)
            note_writer(&n.writers, block->nodes.items[i]);
    }
    for (int i = 0; i < graph->blocks.count; i++)
        number_block(&n, preorder[i]);
    graph_apply_replacements(graph);
    table_free(&n.seen);
    vec_free(&n.writers);
    vec_free(&n.reads);
    arena_free(&arena);
}

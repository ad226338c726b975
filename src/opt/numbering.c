// numbering.c: replaces a node by an equal one that dominates it, and a test by its answer where a branch gave one.
//
// A field read counts as pure if nothing in the graph can change the field; otherwise it is reused only within a block.
#include "opt/passes.h"

typedef struct {
    Graph *graph;
    Table seen;
    Nodes writers;    // outside cold blocks
    Nodes reads;      // still good at this point of the current block
    Blocks *branches; // by node: the blocks that branch on it
} Numbering;

static bool is_foreign_or_call(const Node *node)
{
    return node->effects & FX_CALLS ||
           (node->op == OP_BUILTIN && node->effects & FX_WRITES && node_arg(node, 0)->type->name->builtin->op);
}

// Arrays' headers have no address that a program can store through, but a Ref or an MVector has.
static bool may_be_addressed(const Type *type)
{
    return !type->has_values;
}

bool node_clobbers(const Node *node, const Node *read)
{
    if (node->op == OP_SET_GLOBAL && !(node->effects & FX_CALLS))
        return read->op == OP_GET_GLOBAL && read->binding == node->binding;
    if (read->op == OP_GET_GLOBAL)
        return node->effects & FX_CALLS || node->op == OP_BUILTIN;
    const Type *owner = node_arg(read, 0)->type;
    if (node->op == OP_WRITE_FIELD)
        return node_arg(node, 0)->type == owner && node->offset == read->offset;
    if (node->op == OP_KEEP_ALIVE || node->op == OP_EXPOSE)
        return false;
    return is_foreign_or_call(node) || (node->effects & FX_WRITES && may_be_addressed(owner));
}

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

static bool is_available(const void *item, const void *key)
{
    const Node *earlier = item, *node = key;
    return computes_the_same(earlier, node) && block_dominates(earlier->block, node->block);
}

static uint64_t hash_node(const Node *node)
{
    uint64_t hash = hash_mix(node->op, has_offset(node) ? node->offset : 0);
    vec_each(arg, &node->args)
        hash = hash_mix(hash, arg->op == OP_CONSTANT ? arg->value.bits : (uint64_t)arg->id);
    return hash;
}

static bool never_changes(const Numbering *n, const Node *read)
{
    vec_each(writer, &n->writers)
        if (node_clobbers(writer, read))
            return false;
    return !read->block->is_cold;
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
    if (is_read && !never_changes(n, node))
        return earlier_read(n, node);
    if (node->op == OP_PARAMETER || (!is_read && node->effects & ~FX_KERNEL))
        return node;
    Node *earlier = table_find(&n->seen, hash_node(node), is_available, node);
    if (!earlier)
        table_add(&n->seen, hash_node(node), node);
    return earlier ? earlier : node;
}

// The test as a constant, if `block` is reached only through one side of a branch on it.
static Node *with_known_answer(const Numbering *n, Node *test, const Block *block)
{
    if (!test->block || test->type != n->graph->cx->types.Bool)
        return test;
    vec_each(branch, &n->branches[test->id])
        for (int side = 0; side < 2; side++)
            if (branch->next[side]->preds.count == 1 && block_dominates(branch->next[side], block))
                return node_constant(n->graph, value_bool(n->graph->cx, side == 0));
    return test;
}

static void update_operands(const Numbering *n, Node *node)
{
    for (int i = 0; i < node->args.count; i++)
        node->args.items[i] = with_known_answer(n, node_resolve(node_arg(node, i)), node->block);
}

static void number_block(Numbering *n, Block *block)
{
    n->reads.count = 0;
    vec_each(node, &block->nodes) {
        update_operands(n, node);
        Node *equal = node_simplify(n->graph, node);
        equal = equal == node ? equal_node(n, node) : equal;
        if (equal != node)
            node->replacement = equal;
    }
    update_operands(n, block->end);
    if (block->end->op == OP_BRANCH && node_arg(block->end, 0)->block)
        vec_push_in(n->graph->arena, &n->branches[node_arg(block->end, 0)->id], block);
}

void number_values(Graph *graph)
{
    Numbering n = {.graph = graph, .branches = mem_alloc((size_t)graph->node_count * sizeof(Blocks))};
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (!block->is_cold && node->effects & (FX_WRITES | FX_CALLS))
                vec_push(&n.writers, node);
    vec_each(block, &graph->blocks)
        number_block(&n, block);
    graph_apply_replacements(graph);
    table_free(&n.seen);
    vec_free(&n.writers);
    vec_free(&n.reads);
    free(n.branches);
}

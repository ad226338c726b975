// arrays.c: rules for array literals.
//
// A literal of several levels is one call on all its items, since a level that was concatenated by itself would
// promote its own items: `Any[1 2.0; xs...]` must keep the integer.
#include "lower/rules.h"

enum { MAX_DIMENSIONS = 64 };

static void check_elements(Lowering *l, Node *const *elements, int count)
{
    for (int i = 0; i < count; i++) {
        if (elements[i]->kind == S_ASSIGN)
            fail(l, "misplaced assignment statement in an array literal");
        if (elements[i]->kind == S_PARAMETERS)
            fail(l, "unexpected semicolon in array expression");
    }
}

Node *rewrite_vector(Lowering *l, Node *node)
{
    check_elements(l, node->args, node->count);
    return call_node(l, base_global(l, "vect"), node->args, node->count);
}

// `T[...]` has T as its first argument.
static bool is_typed(const Node *node)
{
    return node->kind == S_TYPED_HCAT || node->kind == S_TYPED_VCAT || node->kind == S_TYPED_NCAT;
}

// Where the items begin: after the type, and after the number of semicolons.
static int first_item(const Node *node)
{
    return is_typed(node) + (node->kind == S_NCAT || node->kind == S_TYPED_NCAT || node->kind == S_NROW);
}

static bool is_group(const Node *node)
{
    return node->kind == S_ROW || node->kind == S_NROW;
}

static void add_leaves(Lowering *l, Nodes *leaves, Node *node)
{
    for (int i = first_item(node); i < node->count && !must_stop(l); i++) {
        if (is_group(node->args[i]))
            add_leaves(l, leaves, node->args[i]);
        else
            add(l, leaves, node->args[i]);
    }
}

static bool contains(Lowering *l, const Node *node, NodeKind group)
{
    for (int i = first_item(node); i < node->count && !must_stop(l); i++)
        if (node->args[i]->kind == group || (is_group(node->args[i]) && contains(l, node->args[i], group)))
            return true;
    return false;
}

// [a b; c d] is hvcat((2, 2), a, b, c, d). A row with a splat is counted when it runs.
static Node *concatenate_rows(Lowering *l, Node *node)
{
    Nodes statements = {0}, leaves = {0}, lengths = {0}, args = {0};
    add_leaves(l, &leaves, node);
    bool is_counted = has_splat(leaves.items, leaves.count);
    add_all(l, &args, node->args, is_typed(node));
    add(l, &args, NULL);
    for (int i = first_item(node); i < node->count; i++) {
        Node *row = node->args[i]->kind == S_ROW ? node->args[i] : NODE(l, S_ROW, node->args[i]);
        Node *tuple = is_counted ? evaluate_once(l, &statements, tuple_node(l, row->args, row->count)) : NULL;
        add(l, &lengths, tuple ? CORE(l, "nfields", tuple) : int_node(l, row->count));
        if (tuple)
            add(l, &args, NODE(l, S_SPLAT, tuple));
        else
            add_all(l, &args, row->args, row->count);
    }
    args.items[is_typed(node)] = tuple_node(l, lengths.items, lengths.count);
    Node *function = base_global(l, is_typed(node) ? "typed_hvcat" : "hvcat");
    return block_ending(l, &statements, call_node(l, function, args.items, args.count));
}

// How loosely a group joins its items: its number of semicolons, or 0 for a row.
static int64_t looseness(Lowering *l, const Node *group)
{
    if (group->kind == S_ROW)
        return 0;
    const Node *count = group->args[is_typed(group)];
    if (count->kind == N_CONSTANT && count->value.type == l->cx->types.Int64 && count->value.bits - 1 < MAX_DIMENSIONS)
        return (int64_t)count->value.bits;
    fail(l, "an array literal has from 1 to %d dimensions", MAX_DIMENSIONS);
    return 0;
}

// How many leaves each piece has, when `node` is cut at all that is looser than `level`.
static void add_sizes(Lowering *l, Nodes *sizes, Node *node, int64_t level)
{
    if (looseness(l, node) <= level) {
        Nodes leaves = {0};
        add_leaves(l, &leaves, node);
        add(l, sizes, int_node(l, leaves.count));
        return;
    }
    for (int i = first_item(node); i < node->count && !must_stop(l); i++) {
        if (is_group(node->args[i]))
            add_sizes(l, sizes, node->args[i], level);
        else
            add(l, sizes, int_node(l, 1));
    }
}

// [a; b;; c; d] is hvncat(((2, 2), (4,)), false, a, b, c, d). Rows take the place of `;;`, and come first.
static Node *concatenate_levels(Lowering *l, Node *node)
{
    Nodes shape = {0}, args = {0};
    bool has_rows = contains(l, node, S_ROW);
    for (int64_t level = !has_rows; level <= looseness(l, node); level++) {
        Nodes sizes = {0};
        add_sizes(l, &sizes, node, level);
        if (!has_rows || level != 2)
            add(l, &shape, tuple_node(l, sizes.items, sizes.count));
    }
    add_all(l, &args, node->args, is_typed(node));
    add_all(l, &args, LIST(tuple_node(l, shape.items, shape.count), bool_node(l, has_rows)));
    add_leaves(l, &args, node);
    if (has_splat(args.items, args.count))
        return fail(l, "a splat cannot stand in an array literal that nests \";;\" with other separators");
    return call_node(l, base_global(l, is_typed(node) ? "typed_hvncat" : "hvncat"), args.items, args.count);
}

static const char *concatenator(NodeKind kind)
{
    switch (kind) {
    case S_HCAT: return "hcat";
    case S_VCAT: return "vcat";
    case S_NCAT: return "hvncat";
    case S_TYPED_HCAT: return "typed_hcat";
    case S_TYPED_VCAT: return "typed_vcat";
    default: return "typed_hvncat";
    }
}

Node *rewrite_concatenation(Lowering *l, Node *node)
{
    Nodes leaves = {0};
    add_leaves(l, &leaves, node);
    check_elements(l, leaves.items, leaves.count);
    bool has_groups = contains(l, node, S_ROW) || contains(l, node, S_NROW);
    if (has_groups && (node->kind == S_VCAT || node->kind == S_TYPED_VCAT))
        return concatenate_rows(l, node);
    if (has_groups && (node->kind == S_NCAT || node->kind == S_TYPED_NCAT))
        return concatenate_levels(l, node);
    return call_node(l, base_global(l, concatenator(node->kind)), node->args, node->count);
}

// arrays.c: rules for array literals, generators and comprehensions.
#include "lower/rules.h"

static bool check_elements(Lowering *l, Node *node)
{
    for (int i = 0; i < node->count; i++) {
        if (node->args[i]->kind == S_ASSIGN)
            fail(l, "misplaced assignment statement in an array literal");
        if (node->args[i]->kind == S_PARAMETERS)
            fail(l, "unexpected semicolon in array expression");
    }
    return !l->failed;
}

Node *rewrite_vector(Lowering *l, Node *node)
{
    check_elements(l, node);
    return call_node(l, base_global(l, "vect"), node->args, node->count);
}

// A splat hides the lengths of the rows, so each is concatenated by itself.
static Node *stack_rows(Lowering *l, Node *node, bool is_typed)
{
    Node *rows = node_copy(l, node);
    for (int i = is_typed; i < rows->count; i++)
        if (rows->args[i]->kind == S_SPLAT)
            rows->args[i] = NODE(l, S_ROW, rows->args[i]);
    return call_node(l, base_global(l, is_typed ? "typed_vcat" : "vcat"), rows->args, rows->count);
}

// [a b; c d] is hvcat((2, 2), a, b, c, d). NULL if there are no rows.
static Node *concatenate_rows(Lowering *l, Node *node, bool is_typed)
{
    Nodes lengths = {0}, args = {0};
    bool has_row = false;
    add_all(l, &args, node->args, is_typed);
    add(l, &args, NULL);
    for (int i = is_typed; i < node->count; i++) {
        bool is_row = node->args[i]->kind == S_ROW;
        int length = is_row ? node->args[i]->count : 1;
        add_all(l, &args, is_row ? node->args[i]->args : node->args + i, length);
        add(l, &lengths, int_node(l, length));
        has_row |= is_row;
    }
    args.items[is_typed] = tuple_node(l, lengths.items, lengths.count);
    if (!has_row)
        return NULL;
    if (has_splat(args.items, args.count))
        return stack_rows(l, node, is_typed);
    return call_node(l, base_global(l, is_typed ? "typed_hvcat" : "hvcat"), args.items, args.count);
}

static const char *concatenator(NodeKind kind)
{
    switch (kind) {
    case S_HCAT:
    case S_ROW: return "hcat";
    case S_VCAT: return "vcat";
    case S_TYPED_HCAT: return "typed_hcat";
    case S_TYPED_VCAT: return "typed_vcat";
    case S_TYPED_NCAT: return "typed_hvncat";
    default: return "hvncat";
    }
}

// In more than two dimensions, each level of the literal is concatenated by itself.
Node *rewrite_concatenation(Lowering *l, Node *node)
{
    Node *rows = NULL;
    if (check_elements(l, node) && (node->kind == S_VCAT || node->kind == S_TYPED_VCAT))
        rows = concatenate_rows(l, node, node->kind == S_TYPED_VCAT);
    return rows ? rows : call_node(l, base_global(l, concatenator(node->kind)), node->args, node->count);
}

static Node *iterators_global(Lowering *l, const char *name)
{
    return property_node(l, base_global(l, "Iterators"), name);
}

static Node *item_function(Lowering *l, Node *target, Node *body)
{
    if (target->kind == N_NAME && body->kind == N_NAME && target->name == body->name)
        return base_global(l, "identity");
    if (target->kind == N_NAME)
        return NODE(l, S_ARROW, target, body);
    Nodes statements = {0};
    Node *item = named(l, "#item");
    declare_locals(l, &statements, target);
    add(l, &statements, NODE(l, S_ASSIGN, target, item));
    return NODE(l, S_ARROW, item, block_ending(l, &statements, body));
}

// What the `for` clause of one generator runs over, and in `*target` what each item is assigned to.
static Node *generator_source(Lowering *l, Node *const *iterations, int count, Node **target)
{
    if (count == 1 && iterations[0]->kind == S_FILTER) {
        Node *filter = iterations[0];
        Node *source = generator_source(l, filter->args + 1, filter->count - 1, target);
        return CALL(l, iterators_global(l, "Filter"), item_function(l, *target, filter->args[0]), source);
    }
    Nodes targets = {0}, sources = {0};
    for (int i = 0; i < count; i++) {
        if (iterations[i]->kind != S_ASSIGN)
            return *target = fail(l, "invalid iteration specification");
        add(l, &targets, iterations[i]->args[0]);
        add(l, &sources, iterations[i]->args[1]);
    }
    *target = count == 1 ? targets.items[0] : node_new(l, S_TUPLE, targets.items, count);
    return count == 1 ? sources.items[0] : call_node(l, iterators_global(l, "product"), sources.items, count);
}

static bool has_return(Lowering *l, const Node *node)
{
    bool is_function = node->kind == S_ARROW || node->kind == S_FUNCTION || node->kind == S_GENERATOR ||
                       (node->kind == S_ASSIGN && defines_method(node->args[0]));
    for (int i = 0; i < node->count && !is_function && !must_stop(l); i++)
        if (has_return(l, node->args[i]))
            return true;
    return node->kind == S_RETURN;
}

Node *rewrite_generator(Lowering *l, Node *node)
{
    if (node->kind == S_FLATTEN)
        return CALL(l, iterators_global(l, "Flatten"), node->args[0]);
    if (has_return(l, node->args[0]))
        return fail(l, "\"return\" not allowed inside comprehension or generator");
    Node *target, *source = generator_source(l, node->args + 1, node->count - 1, &target);
    return BASE(l, "Generator", item_function(l, target, node->args[0]), source);
}

Node *rewrite_comprehension(Lowering *l, Node *node)
{
    int at = node->kind == S_TYPED_COMPREHENSION;
    Node *generator =
        node->count > at + 1 ? node_new(l, S_GENERATOR, node->args + at, node->count - at) : node->args[at];
    return at ? BASE(l, "collect", node->args[0], generator) : BASE(l, "collect", generator);
}

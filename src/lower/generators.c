// generators.c: rules for generators and comprehensions.
#include "lower/rules.h"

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

// Each `for` but the last is a generator of generators, flattened. `outer` has the targets of those around `node`.
static Node *nested_generator(Lowering *l, Node *node, Nodes outer)
{
    bool is_flattened = node->kind == S_FLATTEN;
    Node *result = is_flattened ? node->args[0] : node;
    if (result->kind == S_GENERATOR && !must_stop(l)) {
        Node *item = result->args[0], *target;
        Node *source = generator_source(l, result->args + 1, result->count - 1, &target);
        if (has_return(l, item))
            return fail(l, "\"return\" not allowed inside comprehension or generator");
        if (is_flattened) {
            add(l, &outer, target);
            item = nested_generator(l, item, outer);
        } else {
            item = with_own_copies(l, node_new(l, S_TUPLE, outer.items, outer.count), item);
        }
        result = BASE(l, "Generator", item_function(l, target, item), source);
    }
    return is_flattened ? CALL(l, iterators_global(l, "Flatten"), result) : result;
}

Node *rewrite_generator(Lowering *l, Node *node)
{
    return nested_generator(l, node, (Nodes){0});
}

Node *rewrite_comprehension(Lowering *l, Node *node)
{
    int at = node->kind == S_TYPED_COMPREHENSION;
    Node *generator =
        node->count > at + 1 ? node_new(l, S_GENERATOR, node->args + at, node->count - at) : node->args[at];
    return at ? BASE(l, "collect", node->args[0], generator) : BASE(l, "collect", generator);
}

// broadcast.c: nested dotted calls fuse into one tree of `broadcasted`, which is materialised once.
#include "lower/rules.h"

Node *undotted(Lowering *l, Node *function)
{
    if (function->kind == S_DOT && function->count == 1)
        return function->args[0];
    if (!is_variable(function))
        return NULL;
    const char *text = function->name->text;
    if (text[0] != '.' || !text[1] || text[1] == '.')
        return NULL;
    Node *plain = node_copy(l, function);
    plain->name = symbol_of(l->cx, text + 1);
    return plain;
}

// (args...) -> f(args...; keywords...), with the keywords evaluated once.
static Node *with_keywords(Lowering *l, Node *function, const Nodes *keywords)
{
    Nodes statements = {0};
    Node *args = NODE(l, S_SPLAT, named(l, "#args"));
    function = evaluate_once(l, &statements, function);
    Node *values = NODE(l, S_SPLAT, evaluate_once(l, &statements, named_tuple(l, keywords)));
    Node *call = NODE(l, S_CALL, function, NODE(l, S_PARAMETERS, values), args);
    return block_ending(l, &statements, NODE(l, S_ARROW, NODE(l, S_TUPLE, args), call));
}

static Node *fused(Lowering *l, Node *node);

static Node *fused_call(Lowering *l, Node *function, Node *const *args, int count)
{
    Arguments arguments = split_arguments(l, args, count);
    Node *exponent = literal_exponent(l, function, &arguments.positional);
    Nodes parts = {0};
    if (exponent) {
        add(l, &parts, base_global(l, "literal_pow"));
        arguments.positional.items[1] = exponent;
    }
    add(l, &parts, arguments.keywords.count ? with_keywords(l, function, &arguments.keywords) : function);
    vec_each(argument, &arguments.positional) {
        Node *inner = fused(l, argument);
        add(l, &parts, inner ? inner : argument);
    }
    return call_node(l, base_global(l, "broadcasted"), parts.items, parts.count);
}

static Node *fused_comparison(Lowering *l, Node *chain)
{
    Nodes statements = {0};
    Node *call = dotted_comparison(l, &statements, chain);
    return call ? block_ending(l, &statements, fused(l, call)) : NULL;
}

// NULL if the node is not a dotted call.
static Node *fused(Lowering *l, Node *node)
{
    if (must_stop(l))
        return nothing_node(l);
    if (node->kind == S_COMPARISON)
        return fused_comparison(l, node);
    if (node->kind == S_DOT_AND || node->kind == S_DOT_OR)
        return fused_call(l, base_global(l, node->kind == S_DOT_AND ? "andand" : "oror"), node->args, 2);
    if (node->kind == S_DOT && node->count == 2 && node->args[1]->kind == S_TUPLE)
        return fused_call(l, node->args[0], node->args[1]->args, node->args[1]->count);
    Node *function = node->kind == S_CALL ? undotted(l, node->args[0]) : NULL;
    return function ? fused_call(l, function, node->args + 1, node->count - 1) : NULL;
}

Node *rewrite_broadcast(Lowering *l, Node *node)
{
    return BASE(l, "materialize", fused(l, node));
}

Node *rewrite_dot_assignment(Lowering *l, Node *node)
{
    Nodes statements = {0};
    Node *target = node->args[0], *source = fused(l, node->args[1]);
    if (target->kind == S_INDEX) {
        Nodes args = index_arguments(l, &statements, target);
        target = call_node(l, base_global(l, "dotview"), args.items, args.count);
    }
    if (!source)
        source = BASE(l, "broadcasted", base_global(l, "identity"), node->args[1]);
    return block_ending(l, &statements, BASE(l, "materialize!", target, source));
}

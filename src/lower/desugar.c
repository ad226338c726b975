// desugar.c: applies the rules until only core forms are left, and holds the smallest of them.
//
// The result shares no nodes, except that each temporary is one node.
#include "lower/rules.h"

static Node *desugar_arguments(Lowering *l, Node *node)
{
    Node *copy = node_copy(l, node);
    copy->span = l->span;
    for (int i = 0; i < copy->count; i++)
        copy->args[i] = desugar(l, copy->args[i]);
    return copy;
}

static Node *desugar_index(Lowering *l, Node *node)
{
    Node *outer = l->indexed;
    l->indexed = node;
    Node *index = desugar(l, node->args[0]);
    l->indexed = outer;
    return index;
}

static Node *desugar_name(Lowering *l, Node *node)
{
    if (l->indexed && is_named(node, "end"))
        return desugar(l, l->indexed->args[1]);
    if (l->indexed && is_named(node, "begin"))
        return desugar(l, l->indexed->args[2]);
    return node_copy(l, node);
}

// A declared return type holds in the body alone: not in the signature, in the type itself, or in inner methods.
static Node *desugar_returning(Lowering *l, Node *node, Node *type)
{
    Node *outer = l->return_type;
    l->return_type = type;
    Node *result = type ? desugar(l, NODE(l, S_RETURN, node->args[0])) : desugar_arguments(l, node);
    l->return_type = outer;
    return result;
}

static Node *desugar_here(Lowering *l, Node *node)
{
    switch (node->kind) {
#define AS_CASE(kind, head, min, max, rule)                                                                            \
    case S_##kind: return desugar(l, rule(l, node));
        SURFACE_FORMS(AS_CASE)
#undef AS_CASE
    case S_INDEXED: return desugar_index(l, node);
    case N_NAME: return desugar_name(l, node);
    case S_RETURNING: return desugar_returning(l, node, node->args[1]);
    case N_METHOD: return desugar_returning(l, node, NULL);
    case N_TEMPORARY: return node;
    default: return desugar_arguments(l, node);
    }
}

Node *desugar(Lowering *l, Node *node)
{
    if (must_stop(l))
        return nothing_node(l);
    Span outer = l->span;
    l->span = node->span;
    Node *result = desugar_here(l, node);
    l->span = outer;
    return result;
}

Node *rewrite_misplaced(Lowering *l, Node *node)
{
    switch (node->kind) {
    case S_SPLAT: return fail(l, "\"...\" expression outside call");
    case S_PARAMETERS: return fail(l, "unexpected semicolon");
    case S_KEYWORD: return fail(l, "misplaced keyword argument \"%s\"", node_head(node->args[0]));
    default: return fail(l, "misplaced \"%s\" expression", node_head(node));
    }
}

// The method around it has read its flags already.
Node *rewrite_meta(Lowering *l, Node *node)
{
    (void)node;
    return nothing_node(l);
}

Node *rewrite_assertion(Lowering *l, Node *node)
{
    if (node->count == 1)
        return fail(l, "invalid \"::\" syntax");
    return CORE(l, "typeassert", node->args[0], node->args[1]);
}

Node *rewrite_string(Lowering *l, Node *node)
{
    return call_node(l, base_global(l, "string"), node->args, node->count);
}

Node *rewrite_operator(Lowering *l, Node *node)
{
    return call_node(l, named(l, node_head(node)), node->args, node->count);
}

Node *rewrite_adjoint(Lowering *l, Node *node)
{
    return BASE(l, "adjoint", node->args[0]);
}

Node *rewrite_new(Lowering *l, Node *node)
{
    if (node->kind == S_SPLAT_NEW)
        return CORE(l, "new", node->args[0], NODE(l, S_SPLAT, node->args[1]));
    return call_node(l, core_global(l, "new"), node->args, node->count);
}

Node *rewrite_preserve(Lowering *l, Node *node)
{
    Nodes statements = {0}, kept = {0};
    for (int i = 1; i < node->count; i++)
        add(l, &kept, evaluate_once(l, &statements, node->args[i]));
    Node *result = evaluate_once(l, &statements, node->args[0]);
    add(l, &statements, call_node(l, core_global(l, "keep_alive"), kept.items, kept.count));
    return block_ending(l, &statements, result);
}

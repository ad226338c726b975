// declarations.c: rules for `local`, `global` and `const`.
#include "lower/rules.h"

static void declare(Lowering *l, Nodes *statements, NodeKind kind, Node *item)
{
    if (must_stop(l))
        return;
    switch (item->kind) {
    case N_NAME:
    case N_GLOBAL:
        if (!is_underscore(item))
            add(l, statements, NODE(l, kind, item));
        break;
    case S_TUPLE:
    case S_PARAMETERS:
        for (int i = 0; i < item->count; i++)
            declare(l, statements, kind, item->args[i]);
        break;
    case S_KEYWORD: declare(l, statements, kind, item->args[1]); break;
    case S_TYPED:
    case S_SPLAT:
    case S_WHERE:
    case S_CALL:
    case S_CURLY:
    case S_CONST:
    case S_ASSIGN:
    case S_UPDATE:
    case S_FUNCTION: declare(l, statements, kind, item->args[0]); break;
    case S_INDEX:
    case S_DOT:
    case S_DOT_ASSIGN: break;
    default: fail(l, "invalid syntax in \"%s\" declaration", kind == N_DECLARE_LOCAL ? "local" : "global");
    }
}

// What a declaration does besides declaring names.
static Node *declaration_effect(Lowering *l, Node *item)
{
    if (item->kind == S_TYPED && item->count == 2 && is_variable(item->args[0]))
        return NODE(l, N_DECLARE_TYPE, item->args[0], item->args[1]);
    if (item->kind == S_TUPLE && !must_stop(l)) {
        Node *block = node_new(l, N_BLOCK, NULL, item->count);
        for (int i = 0; i < item->count; i++)
            block->args[i] = declaration_effect(l, item->args[i]);
        return block;
    }
    return is_variable(item) ? nothing_node(l) : item;
}

Node *rewrite_declaration(Lowering *l, Node *node)
{
    Nodes statements = {0};
    for (int i = 0; i < node->count; i++) {
        declare(l, &statements, node->kind == S_LOCAL ? N_DECLARE_LOCAL : N_DECLARE_GLOBAL, node->args[i]);
        add(l, &statements, declaration_effect(l, node->args[i]));
    }
    return node_new(l, N_BLOCK, statements.items, statements.count);
}

static Node *const_target(Lowering *l, Node *target)
{
    Node *copy = node_copy(l, target);
    if (is_variable(copy))
        return node_flagged(copy, NODE_CONST_NAME);
    bool is_list = copy->kind == S_TUPLE || copy->kind == S_PARAMETERS;
    int count = is_list ? copy->count : copy->kind == S_TYPED || copy->kind == S_SPLAT;
    for (int i = 0; i < count && !must_stop(l); i++)
        copy->args[i] = const_target(l, copy->args[i]);
    return copy;
}

Node *rewrite_const(Lowering *l, Node *node)
{
    Node *inner = node->args[0];
    if (inner->kind == S_GLOBAL && inner->count == 1)
        return NODE(l, S_GLOBAL, NODE(l, S_CONST, inner->args[0]));
    if (inner->kind != S_ASSIGN)
        return fail(l, "expected assignment after \"const\"");
    return defines_method(inner->args[0]) ? inner : NODE(l, S_ASSIGN, const_target(l, inner->args[0]), inner->args[1]);
}

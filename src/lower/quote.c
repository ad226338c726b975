// quote.c: code that builds a quoted expression.
//
// A `$` belongs to the innermost quote around it, so `depth` counts the quotes that
// are nested inside the one being lowered. Each evaluation gives a new tree.
#include "lower/tree.h"

#include "object/expr.h"

static Node *build(Lowering *l, Value expr, int depth);

// For a part with nothing interpolated.
static Node *fresh_copy(Lowering *l, Value expr)
{
    if (!expr.type)
        return fail(l, "an expression has an unset argument");
    return is_expr(l->cx, expr) ? CORE(l, "expr_copy", constant(l, expr)) : constant(l, expr);
}

// The library's own places would only hide the user's, in what its macros return.
static Node *span_constant(Lowering *l, Value expr)
{
    Value span = {.type = l->cx->types.UInt64};
    if (!l->cx->is_building_library)
        memcpy(&span.bits, &expr_data(expr)->span, sizeof span.bits);
    return constant(l, span);
}

static Node *build_expr(Lowering *l, Value expr, int depth)
{
    int count = expr_count(expr);
    Node **args = ARENA_ARRAY(&l->arena, Node *, count + 2);
    bool is_interpolated = false;
    for (int i = 0; i < count; i++)
        is_interpolated |= (args[i + 2] = build(l, expr_args(expr)[i], depth)) != NULL;
    if (!is_interpolated)
        return NULL;
    args[0] = symbol_node(l, expr_head(expr));
    args[1] = span_constant(l, expr);
    for (int i = 0; i < count; i++)
        if (!args[i + 2])
            args[i + 2] = fresh_copy(l, expr_args(expr)[i]);
    return call_node(l, core_global(l, "expr_new"), args, count + 2);
}

// NULL if nothing is interpolated.
static Node *build(Lowering *l, Value expr, int depth)
{
    Context *cx = l->cx;
    if (must_stop(l))
        return NULL;
    if (expr.type == cx->types.QuoteNode) { // as in `a.$name`
        Node *inner = build(l, quote_node_value(expr), depth);
        return inner ? CORE(l, "new", core_global(l, "QuoteNode"), inner) : NULL;
    }
    if (!is_expr(cx, expr))
        return NULL;
    if (!expr_is(cx, expr, "$"))
        return build_expr(l, expr, depth + expr_is(cx, expr, "quote"));
    if (depth > 0)
        return build_expr(l, expr, depth - 1);
    if (expr_count(expr) == 1)
        return import_expr(l, expr_args(expr)[0]);
    Nodes items = {0}; // what an outer `$$(xs...)` has left
    for (int i = 0; i < expr_count(expr); i++)
        add(l, &items, import_expr(l, expr_args(expr)[i]));
    return NODE(l, S_SPLAT, tuple_node(l, items.items, items.count));
}

Node *import_quoted(Lowering *l, Value expr)
{
    Node *built = build(l, expr, 0);
    return built ? built : fresh_copy(l, expr);
}

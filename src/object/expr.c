// expr.c: making Exprs and the other nodes of a syntax tree.
#include "object/expr.h"

Value expr_new(Context *cx, Symbol *head, const Value *args, int count, Span span)
{
    Value expr = {.type = cx->types.Expr, .object = object_new(cx, cx->types.Expr, sizeof(ExprData))};
    *expr_data(expr) = (ExprData){value_symbol(cx, head), vector_new(cx, args, count), span};
    return expr;
}

Value quote_node_new(Context *cx, Value value)
{
    return struct_new(cx, cx->types.QuoteNode, &value, 1);
}

Value line_node_new(Context *cx, int64_t line, Value file)
{
    return struct_new(cx, cx->types.LineNumberNode, (Value[]){value_int(cx, line), file}, 2);
}

Value global_ref_new(Context *cx, Module *module, Symbol *name)
{
    return struct_new(cx, cx->types.GlobalRef, (Value[]){value_module(cx, module), value_symbol(cx, name)}, 2);
}

// expr.h: syntax trees, which are ordinary Julia values.
#pragma once

#include "object/context.h"

Value expr_new(Context *cx, Symbol *head, const Value *args, int count, Span span);
Value quote_node_new(Context *cx, Value value);
Value line_node_new(Context *cx, int64_t line, Value file); // file: a Symbol or nothing
Value global_ref_new(Context *cx, Module *module, Symbol *name);

typedef struct {
    int64_t line;
    Value file;
} LineNodeData;

typedef struct {
    Value module, name;
} GlobalRefData;

static inline bool is_expr(const Context *cx, Value value)
{
    return value.type == cx->types.Expr;
}

static inline ExprData *expr_data(Value expr)
{
    return (ExprData *)expr.object->data;
}

static inline Symbol *expr_head(Value expr)
{
    return expr_data(expr)->head.symbol;
}

static inline int expr_count(Value expr)
{
    return vector_length(expr_data(expr)->args);
}

static inline Value *expr_args(Value expr) // borrowed
{
    return vector_items(expr_data(expr)->args);
}

static inline bool expr_is(const Context *cx, Value value, const char *head)
{
    return is_expr(cx, value) && strcmp(expr_head(value)->text, head) == 0;
}

static inline Value quote_node_value(Value node) // borrowed
{
    return *(Value *)node.object->data;
}

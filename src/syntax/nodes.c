// nodes.c: building the parser's tree, and turning it into values.
#include "object/error.h"
#include "object/expr.h"
#include "syntax/parser.h"
#include "syntax/unicode.h"

static Node *node_new(Parser *p, NodeKind kind)
{
    Node *node = ARENA_NEW(&p->arena, Node);
    *node = (Node){.kind = kind, .start = p->last->start, .end = p->last->end};
    return node;
}

Node *node_expr(Parser *p, const char *head, const char *start)
{
    Node *node = node_new(p, NODE_EXPR);
    node->name = symbol_of(p->cx, head);
    node->start = start;
    return node;
}

Node *node_finish(Parser *p, Node *node)
{
    node->end = p->last->end;
    return node;
}

Node *node_add(Parser *p, Node *node, Node *arg)
{
    vec_push_in(&p->arena, &node->args, arg);
    return node_finish(p, node);
}

Node *node_insert(Parser *p, Node *node, int index, Node *arg)
{
    node_add(p, node, arg);
    Node **args = node->args.items;
    memmove(args + index + 1, args + index, sizeof *args * (size_t)(node->args.count - 1 - index));
    args[index] = arg;
    return node;
}

Node *node_unary(Parser *p, const char *head, const char *start, Node *arg)
{
    return node_add(p, node_expr(p, head, start), arg);
}

Node *node_binary(Parser *p, const char *head, Node *left, Node *right)
{
    return node_add(p, node_unary(p, head, left->start, left), right);
}

Node *node_symbol(Parser *p, const char *text)
{
    Node *node = node_new(p, NODE_SYMBOL);
    node->name = symbol_of(p->cx, text);
    return node;
}

static bool is_ascii(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] & 0x80)
            return false;
    return true;
}

Node *node_name(Parser *p, const char *text, size_t length)
{
    Node *node = node_new(p, NODE_SYMBOL);
    if (is_ascii(text, length)) {
        node->name = symbol_intern(p->cx, text, length);
        return node;
    }
    Text normal = {0};
    unicode_normalize(&normal, text, length);
    node->name = symbol_intern(p->cx, text_string(&normal), normal.length);
    text_free(&normal);
    return node;
}

Node *node_token(Parser *p, const Token *token)
{
    Node *node = node_name(p, token->start, (size_t)(token->end - token->start));
    node->start = token->start;
    node->end = token->end;
    return node;
}

Node *node_affixed(Parser *p, const char *prefix, const Node *symbol, const char *suffix)
{
    Text text = {0};
    text_format(&text, "%s%s%s", prefix, symbol->name->text, suffix);
    Node *node = node_symbol(p, text_string(&text));
    node->start = symbol->start;
    text_free(&text);
    return node;
}

Node *node_quote(Parser *p, Node *quoted)
{
    Node *node = node_add(p, node_new(p, NODE_QUOTE), quoted);
    node->start = quoted->start;
    return node;
}

Node *node_line(Parser *p, const char *at)
{
    Node *node = node_new(p, NODE_LINE);
    node->start = at;
    return node;
}

Node *node_bits(Parser *p, Type *type, const void *bytes)
{
    Node *node = node_new(p, NODE_BITS);
    node->type = type;
    node->bytes = arena_copy(&p->arena, bytes, type->size);
    return node;
}

Node *node_bool(Parser *p, bool truth)
{
    return node_bits(p, p->cx->types.Bool, &truth);
}

Node *node_nothing(Parser *p)
{
    return node_bits(p, p->cx->types.Nothing, "");
}

Node *node_string(Parser *p, const char *bytes, size_t length)
{
    Node *node = node_new(p, NODE_STRING);
    node->bytes = arena_string(&p->arena, bytes, length);
    node->length = length;
    return node;
}

Node *node_core_macro(Parser *p, const char *name, const char *start, Node *line)
{
    Node *macro = node_new(p, NODE_CORE_NAME);
    macro->name = symbol_of(p->cx, name);
    return node_add(p, node_unary(p, "macrocall", start, macro), line);
}

bool node_is(const Node *node, const char *head)
{
    return node->kind == NODE_EXPR && strcmp(node->name->text, head) == 0;
}

// A chain such as `a - b - c` is parsed by a loop, so its depth is first seen here.
static Value compound_to_value(Parser *p, const Node *node)
{
    if (p->depth >= NESTING_LIMIT)
        fail_between(p, node->start, node->end, "this is nested more than %d levels deep", NESTING_LIMIT);
    if (p->has_failed || stack_is_full(p->cx))
        return NO_VALUE;
    Value *args = ARENA_ARRAY(&p->arena, Value, node->args.count), result = NO_VALUE;
    int count = 0;
    p->depth++;
    while (count < node->args.count && (args[count] = node_to_value(p, node->args.items[count])).type)
        count++;
    p->depth--;
    if (count == node->args.count && node->kind == NODE_QUOTE)
        result = quote_node_new(p->cx, args[0]);
    else if (count == node->args.count)
        result = expr_new(p->cx, node->name, args, count, span_between(p, node->start, node->end));
    for (int i = 0; i < count; i++)
        release(p->cx, args[i]);
    return result;
}

Value node_to_value(Parser *p, const Node *node)
{
    Context *cx = p->cx;
    switch (node->kind) {
    case NODE_SYMBOL: return value_symbol(cx, node->name);
    case NODE_BITS: return value_from_bytes(cx, node->type, node->bytes);
    case NODE_STRING: return string_new(cx, node->bytes, node->length);
    case NODE_CORE_NAME: return global_ref_new(cx, cx->core, node->name);
    case NODE_LINE:
        return line_node_new(cx, line_at(p, node->start),
                             value_symbol(cx, symbol_of(cx, cx->sources.items[p->file].name)));
    default: return compound_to_value(p, node);
    }
}

// tree.c: making and inspecting nodes, and reporting errors.
#include "lower/tree.h"

#include "object/error.h"

void lowering_close(Lowering *l)
{
    vec_each(value, &l->held)
        release(l->cx, value);
    vec_free(&l->held);
    arena_free(&l->arena);
}

Node *fail(Lowering *l, const char *format, ...)
{
    if (l->failed)
        return nothing_node(l);
    Text message = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&message, format, args);
    va_end(args);
    if (l->span.line) {
        text_add(&message, " around ");
        span_print(&message, &l->cx->sources, l->span);
    }
    throw_error(l->cx, "syntax: %s", text_string(&message));
    trace_add(l->cx, l->span, "top-level scope");
    text_free(&message);
    l->failed = true;
    return nothing_node(l);
}

bool must_stop(Lowering *l)
{
    if (!l->failed && stack_is_full(l->cx))
        l->failed = true;
    return l->failed;
}

Value hold(Lowering *l, Value value)
{
    if (!value.type) {
        l->failed = true;
        return value_nothing(l->cx);
    }
    vec_push(&l->held, value);
    return value;
}

// The inner place is more exact, but one in the library says less than one in the user's code.
Span span_prefer(Context *cx, Span outer, Span inner)
{
    if (!inner.line || (span_is_user(&cx->sources, outer) && !span_is_user(&cx->sources, inner)))
        return outer;
    return inner;
}

Symbol *unused_name(Lowering *l, const char *prefix)
{
    Text name = {0};
    do {
        text_clear(&name);
        text_format(&name, "%s#%llu", prefix, (unsigned long long)++l->cx->unique_names);
    } while (module_get(l->cx, l->module, name.data).type);
    Symbol *symbol = symbol_of(l->cx, name.data);
    text_free(&name);
    return symbol;
}

Node *node_new(Lowering *l, NodeKind kind, Node *const *args, int count)
{
    Node *node = ARENA_NEW(&l->arena, Node);
    *node = (Node){.kind = kind, .span = l->span, .count = count};
    if (count)
        node->args =
            args ? arena_copy(&l->arena, args, sizeof *args * (size_t)count) : ARENA_ARRAY(&l->arena, Node *, count);
    return node;
}

Node *node_copy(Lowering *l, const Node *node)
{
    Node *copy = node_new(l, node->kind, node->args, node->count);
    Node **args = copy->args;
    *copy = *node;
    copy->args = args;
    return copy;
}

Node *node_flagged(Node *node, unsigned flags)
{
    node->flags |= flags;
    return node;
}

Node *constant(Lowering *l, Value value)
{
    Node *node = node_new(l, N_CONSTANT, NULL, 0);
    node->value = value;
    return node;
}

Node *nothing_node(Lowering *l)
{
    return constant(l, value_nothing(l->cx));
}

Node *bool_node(Lowering *l, bool truth)
{
    return constant(l, value_bool(l->cx, truth));
}

Node *int_node(Lowering *l, int64_t integer)
{
    return constant(l, value_int(l->cx, integer));
}

Node *symbol_node(Lowering *l, Symbol *symbol)
{
    return constant(l, value_symbol(l->cx, symbol));
}

Node *module_node(Lowering *l, Module *module)
{
    return constant(l, value_module(l->cx, module));
}

Node *name_node(Lowering *l, Symbol *name)
{
    Node *node = node_new(l, N_NAME, NULL, 0);
    node->name = name;
    return node;
}

Node *named(Lowering *l, const char *name)
{
    return name_node(l, symbol_of(l->cx, name));
}

Node *global_node(Lowering *l, Module *module, Symbol *name)
{
    Node *node = node_new(l, N_GLOBAL, NULL, 0);
    node->module = module;
    node->name = name;
    return node;
}

Node *core_global(Lowering *l, const char *name)
{
    Value value = module_get(l->cx, l->cx->core, name);
    if (value.type)
        return constant(l, value);
    return node_flagged(global_node(l, l->cx->core, symbol_of(l->cx, name)), NODE_STABLE);
}

// Core's own methods are lowered before Base exists, and look for it when they run.
Node *base_global(Lowering *l, const char *name)
{
    Symbol *symbol = symbol_of(l->cx, name);
    if (l->cx->base)
        return node_flagged(global_node(l, l->cx->base, symbol), NODE_STABLE);
    return CORE(l, "base_global", symbol_node(l, symbol));
}

Node *property_node(Lowering *l, Node *object, const char *name)
{
    Node *node = NODE(l, N_PROPERTY, object);
    node->name = symbol_of(l->cx, name);
    return node;
}

Node *temporary(Lowering *l)
{
    return node_new(l, N_TEMPORARY, NULL, 0);
}

Node *evaluate_once(Lowering *l, Nodes *statements, Node *value)
{
    if (value->kind == N_CONSTANT || value->kind == N_TEMPORARY)
        return value;
    if (value->kind == S_SPLAT)
        return NODE(l, S_SPLAT, evaluate_once(l, statements, value->args[0]));
    Node *result = temporary(l);
    add(l, statements, NODE(l, N_DEFINE, result, value));
    return result;
}

Node *evaluate_unless_name(Lowering *l, Nodes *statements, Node *value)
{
    return is_variable(value) ? value : evaluate_once(l, statements, value);
}

Node *block_ending(Lowering *l, Nodes *statements, Node *last)
{
    if (!statements->count)
        return last;
    add(l, statements, last);
    return node_new(l, N_BLOCK, statements->items, statements->count);
}

static Node *plain_call(Lowering *l, Node *function, Node *const *args, int count)
{
    Node *call = node_new(l, N_CALL, NULL, count + 1);
    call->args[0] = function;
    for (int i = 0; i < count; i++)
        call->args[i + 1] = args[i];
    return call;
}

// f(a, b, c...) is apply(f, (a, b), c).
Node *call_node(Lowering *l, Node *function, Node *const *args, int count)
{
    if (!has_splat(args, count))
        return plain_call(l, function, args, count);
    Nodes parts = {0};
    add(l, &parts, function);
    for (int i = 0; i < count;) {
        int end = i;
        while (end < count && args[end]->kind != S_SPLAT)
            end++;
        add(l, &parts, end > i ? tuple_node(l, args + i, end - i) : args[end++]->args[0]);
        i = end;
    }
    return call_node(l, core_global(l, "apply"), parts.items, parts.count);
}

static bool is_literal(const Node *node)
{
    return node->kind == N_CONSTANT && !node->value.type->is_kind;
}

Node *tuple_node(Lowering *l, Node *const *items, int count)
{
    for (int i = 0; i < count; i++)
        if (!is_literal(items[i]))
            return call_node(l, core_global(l, "tuple"), items, count);
    Value *values = ARENA_ARRAY(&l->arena, Value, count + 1);
    for (int i = 0; i < count; i++)
        values[i] = items[i]->value;
    return constant(l, hold(l, tuple_new(l->cx, values, count)));
}

// A value that has the type already skips `convert`, which may not even exist yet.
Node *converted(Lowering *l, Node *type, Node *value)
{
    Nodes statements = {0};
    value = evaluate_once(l, &statements, value);
    type = evaluate_once(l, &statements, type);
    Node *fits = CORE(l, "isa", value, type);
    Node *conversion = BASE(l, "convert", type, value);
    Node *checked = CORE(l, "typeassert", conversion, type);
    return block_ending(l, &statements, NODE(l, N_IF, fits, value, checked));
}

Node *throw_node(Lowering *l, const char *type_name, Node *const *fields, int count)
{
    Nodes args = {0};
    add(l, &args, core_global(l, type_name));
    add_all(l, &args, fields, count);
    return CORE(l, "throw", call_node(l, core_global(l, "new"), args.items, args.count));
}

bool is_variable(const Node *node)
{
    return node->kind == N_NAME || node->kind == N_GLOBAL;
}

bool is_named(const Node *node, const char *name)
{
    return is_variable(node) && strcmp(node->name->text, name) == 0;
}

bool is_underscore(const Node *node)
{
    return node->kind == N_NAME && node->name->length && strspn(node->name->text, "_") == node->name->length;
}

bool is_symbol_constant(const Lowering *l, const Node *node)
{
    return node->kind == N_CONSTANT && node->value.type == l->cx->types.Symbol;
}

// Whether assigning to this defines a method.
bool defines_method(const Node *node)
{
    while (node->kind == S_WHERE || (node->kind == S_TYPED && node->count == 2))
        node = node->args[0];
    return node->kind == S_CALL;
}

bool has_splat(Node *const *nodes, int count)
{
    for (int i = 0; i < count; i++)
        if (nodes[i]->kind == S_SPLAT)
            return true;
    return false;
}

bool mentions(Lowering *l, const Node *node, const Symbol *name)
{
    return node->kind == N_NAME ? node->name == name : any_mentions(l, node->args, node->count, name);
}

bool any_mentions(Lowering *l, Node *const *nodes, int count, const Symbol *name)
{
    for (int i = 0; i < count && !must_stop(l); i++)
        if (mentions(l, nodes[i], name))
            return true;
    return false;
}

const char *node_head(const Node *node)
{
    switch (node->kind) {
#define AS_CASE(kind, head, min, max, rule)                                                                            \
    case S_##kind: return head;
        SURFACE_FORMS(AS_CASE)
#undef AS_CASE
    case N_CONSTANT: return "literal";
    case N_BLOCK: return "block";
    default: return node->name ? node->name->text : "expression";
    }
}

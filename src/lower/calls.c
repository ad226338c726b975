// calls.c: rules for calls, keyword arguments, tuples, properties and indexing.
#include "lower/rules.h"

Arguments split_arguments(Lowering *l, Node *const *args, int count)
{
    Arguments arguments = {0};
    Node *parameters = NULL;
    for (int i = 0; i < count; i++) {
        if (args[i]->kind == S_PARAMETERS && parameters)
            fail(l, "more than one semicolon in argument list");
        else if (args[i]->kind == S_PARAMETERS)
            parameters = args[i];
        else
            add(l, args[i]->kind == S_KEYWORD ? &arguments.keywords : &arguments.positional, args[i]);
    }
    if (parameters)
        add_all(l, &arguments.keywords, parameters->args, parameters->count);
    return arguments;
}

// The name in `name = x`, `name` or `x.name`; else NULL.
static Symbol *entry_name(Lowering *l, Node *entry)
{
    if (entry->kind == S_KEYWORD || entry->kind == S_ASSIGN) {
        Node *name = entry->args[0];
        if (!is_variable(name))
            fail(l, "invalid keyword or field name \"%s\"", node_head(name));
        return l->failed ? NULL : name->name;
    }
    if (entry->kind == S_DOT && entry->count == 2 && is_symbol_constant(l, entry->args[1]))
        return entry->args[1]->value.symbol;
    return is_variable(entry) ? entry->name : NULL;
}

static Node *named_tuple_of(Lowering *l, const Nodes *names, const Nodes *values)
{
    Nodes statements = {0}, args = {0};
    Node *name_tuple = evaluate_once(l, &statements, tuple_node(l, names->items, names->count));
    add(l, &args, NULL);
    vec_each(value, values)
        add(l, &args, evaluate_once(l, &statements, value));
    Node *types = CORE(l, "typeof", tuple_node(l, args.items + 1, values->count));
    args.items[0] = CORE(l, "apply_type", core_global(l, "NamedTuple"), name_tuple, types);
    return block_ending(l, &statements, call_node(l, core_global(l, "new"), args.items, args.count));
}

// The entries from `*at` on that have plain names, as one NamedTuple.
static Node *named_run(Lowering *l, const Nodes *entries, int *at, Map *seen)
{
    Nodes names = {0}, values = {0};
    for (Symbol *name; *at < entries->count && (name = entry_name(l, entries->items[*at])); ++*at) {
        Node *entry = entries->items[*at];
        if (map_get(seen, name))
            fail(l, "keyword or field name \"%s\" repeated", name->text);
        map_put(seen, name, entry);
        add(l, &names, symbol_node(l, name));
        add(l, &values, entry->kind == S_KEYWORD || entry->kind == S_ASSIGN ? entry->args[1] : entry);
    }
    return named_tuple_of(l, &names, &values);
}

static Node *unnamed_entry(Lowering *l, Node *entry)
{
    if (entry->kind == S_SPLAT)
        return entry->args[0];
    if (entry->kind != S_CALL || entry->count != 3 || !is_named(entry->args[0], "=>"))
        return fail(l, "invalid keyword argument or named tuple element \"%s\"", node_head(entry));
    return named_tuple_of(l, &(Nodes){entry->args + 1, 1, 1}, &(Nodes){entry->args + 2, 1, 1});
}

Node *named_tuple(Lowering *l, const Nodes *entries)
{
    Map seen = {0};
    int at = 0;
    Node *result = named_run(l, entries, &at, &seen);
    while (at < entries->count && !l->failed) {
        Node *entry = entries->items[at];
        Node *more = entry_name(l, entry) ? named_run(l, entries, &at, &seen) : unnamed_entry(l, entries->items[at++]);
        result = BASE(l, "merge", result, more);
    }
    map_free(&seen);
    return result;
}

static bool all_are_splats(const Nodes *nodes)
{
    vec_each(node, nodes)
        if (node->kind != S_SPLAT)
            return false;
    return true;
}

// f(x; k = 1) is Core.kwcall((k = 1,), f, x), unless there turn out to be no keywords.
Node *call_with_keywords(Lowering *l, Node *function, const Arguments *arguments)
{
    if (!arguments->keywords.count)
        return call_node(l, function, arguments->positional.items, arguments->positional.count);
    Nodes statements = {0}, args = {0};
    add(l, &args, NULL);
    add(l, &args, evaluate_once(l, &statements, function));
    vec_each(argument, &arguments->positional)
        add(l, &args, evaluate_once(l, &statements, argument));
    args.items[0] = evaluate_once(l, &statements, named_tuple(l, &arguments->keywords));
    Node *call = call_node(l, core_global(l, "kwcall"), args.items, args.count);
    if (all_are_splats(&arguments->keywords)) {
        Node *is_empty = CORE(l, "===", CORE(l, "nfields", args.items[0]), int_node(l, 0));
        call = NODE(l, N_IF, is_empty, call_node(l, args.items[1], args.items + 2, args.count - 2), call);
    }
    return block_ending(l, &statements, call);
}

Node *literal_exponent(Lowering *l, Node *function, const Nodes *args)
{
    Context *cx = l->cx;
    if (!is_named(function, "^") || args->count != 2 || has_splat(args->items, 2))
        return NULL;
    Node *exponent = args->items[1];
    Value val = module_get(cx, cx->base, "Val");
    if (exponent->kind != N_CONSTANT || exponent->value.type != cx->types.Int64 || !val.type)
        return NULL;
    Type *type = type_apply(cx, val.as_type, &exponent->value, 1);
    return constant(l, hold(l, type ? struct_new(cx, type, NULL, 0) : NO_VALUE));
}

static bool has_early_keyword(const Node *call)
{
    for (int i = 1; i + 1 < call->count; i++)
        if (call->args[i]->kind == S_KEYWORD && call->args[i + 1]->kind != S_KEYWORD)
            return true;
    return false;
}

static Node *evaluate_argument(Lowering *l, Nodes *statements, Node *arg)
{
    if (arg->kind == S_KEYWORD)
        return NODE(l, S_KEYWORD, arg->args[0], evaluate_once(l, statements, arg->args[1]));
    return arg->kind == S_PARAMETERS ? arg : evaluate_once(l, statements, arg);
}

// What stands before the semicolon is evaluated as written, even where keywords and other arguments are mixed.
static Node *evaluated_in_order(Lowering *l, Nodes *statements, Node *call)
{
    call = node_copy(l, call);
    for (int i = 0; i < call->count; i++)
        call->args[i] = evaluate_argument(l, statements, call->args[i]);
    return call;
}

Node *rewrite_call(Lowering *l, Node *node)
{
    Nodes statements = {0};
    Node *function = node->args[0];
    if (undotted(l, function))
        return rewrite_broadcast(l, node);
    if (is_named(function, "ccall"))
        return rewrite_ccall(l, node);
    if (has_early_keyword(node))
        node = evaluated_in_order(l, &statements, node);
    Arguments arguments = split_arguments(l, node->args + 1, node->count - 1);
    Node *exponent = literal_exponent(l, function, &arguments.positional);
    if (exponent && !arguments.keywords.count)
        return BASE(l, "literal_pow", function, arguments.positional.items[0], exponent);
    return block_ending(l, &statements, call_with_keywords(l, node->args[0], &arguments));
}

static Node *with_argument(Lowering *l, Node *call, int at, Node *argument)
{
    Nodes args = {0};
    add_all(l, &args, call->args, at);
    add(l, &args, argument);
    add_all(l, &args, call->args + at, call->count - at);
    return node_new(l, call->kind, args.items, args.count);
}

Node *rewrite_do(Lowering *l, Node *node)
{
    Node *call = node->args[0];
    if (call->kind == S_CALL)
        return with_argument(l, call, 1, node->args[1]);
    if (call->kind == S_DOT && call->count == 2 && call->args[1]->kind == S_TUPLE)
        return NODE(l, S_DOT, call->args[0], with_argument(l, call->args[1], 0, node->args[1]));
    return fail(l, "\"do\" must follow a function call");
}

Node *rewrite_tuple(Lowering *l, Node *node)
{
    if (node->count && node->args[0]->kind == S_PARAMETERS) {
        if (node->count > 1)
            return fail(l, "unexpected semicolon in tuple");
        return named_tuple(l, &(Nodes){.items = node->args[0]->args, .count = node->args[0]->count});
    }
    for (int i = 0; i < node->count; i++)
        if (node->args[i]->kind == S_ASSIGN || node->args[i]->kind == S_KEYWORD)
            return named_tuple(l, &(Nodes){.items = node->args, .count = node->count});
    return tuple_node(l, node->args, node->count);
}

Node *rewrite_dot(Lowering *l, Node *node)
{
    if (node->count == 1)
        return BASE(l, "BroadcastFunction", node->args[0]);
    Node *field = node->args[1];
    if (field->kind == S_TUPLE)
        return rewrite_broadcast(l, node);
    if (is_symbol_constant(l, field))
        return property_node(l, node->args[0], field->value.symbol->text);
    return BASE(l, "getproperty", node->args[0], field);
}

bool mentions_ends(Lowering *l, const Node *index)
{
    return any_mentions(l, index->args + 1, index->count - 1, symbol_of(l->cx, "end")) ||
           any_mentions(l, index->args + 1, index->count - 1, symbol_of(l->cx, "begin"));
}

// `dimension` is NULL for a linear index.
static Node *with_ends(Lowering *l, Node *index, Node *array, Node *dimension)
{
    if (index->kind == S_PARAMETERS)
        return index;
    Node *args[] = {array, dimension};
    Node *last = call_node(l, base_global(l, "lastindex"), args, dimension ? 2 : 1);
    Node *first = call_node(l, base_global(l, "firstindex"), args, dimension ? 2 : 1);
    if (index->kind != S_SPLAT && index->kind != S_KEYWORD)
        return NODE(l, S_INDEXED, index, last, first);
    index = node_copy(l, index);
    index->args[index->count - 1] = NODE(l, S_INDEXED, index->args[index->count - 1], last, first);
    return index;
}

Nodes index_arguments(Lowering *l, Nodes *statements, Node *index)
{
    Nodes args = {0};
    if (!mentions_ends(l, index)) {
        add_all(l, &args, index->args, index->count);
        return args;
    }
    Node *array = evaluate_once(l, statements, index->args[0]), *splatted = NULL;
    bool counts_splats = has_splat(index->args, index->count); // which must be evaluated first, and so must the others
    add(l, &args, array);
    for (int i = 1, plain = 1; i < index->count; i++) {
        Node *dimension = splatted ? BASE(l, "+", splatted, int_node(l, plain)) : int_node(l, plain);
        Node *item = with_ends(l, index->args[i], array, index->count == 2 ? NULL : dimension);
        add(l, &args, item = counts_splats ? evaluate_argument(l, statements, item) : item);
        if (item->kind == S_SPLAT) {
            Node *length = BASE(l, "length", item->args[0]);
            splatted = splatted ? BASE(l, "+", splatted, length) : length;
        } else {
            plain++;
        }
    }
    return args;
}

Node *rewrite_index(Lowering *l, Node *node)
{
    Nodes statements = {0}, args = index_arguments(l, &statements, node);
    Arguments arguments = split_arguments(l, args.items, args.count);
    return block_ending(l, &statements, call_with_keywords(l, base_global(l, "getindex"), &arguments));
}

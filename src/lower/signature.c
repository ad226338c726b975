// signature.c: taking a method's signature apart.
#include "lower/signature.h"

#include <stdio.h>

static bool is_vararg_type(const Lowering *l, const Node *type)
{
    while (type->kind == S_CURLY || type->kind == S_WHERE)
        type = type->args[0];
    if (type->kind == S_DOT && type->count == 2 && is_symbol_constant(l, type->args[1]))
        return strcmp(type->args[1]->value.symbol->text, "Vararg") == 0;
    return is_named(type, "Vararg") || (type->kind == N_CONSTANT && type->value.type == l->cx->types.TypeofVararg);
}

// Even an argument that is never read needs a name, to be passed on to another method.
static Node *hidden_name(Lowering *l, int position)
{
    char name[32];
    snprintf(name, sizeof name, "#arg%d", position);
    return named(l, name);
}

static Parameter read_parameter(Lowering *l, Node *node, int position)
{
    Parameter parameter = {0};
    if (node->kind == S_META && node->count == 2) // from @nospecialize
        node = node->args[1];
    if (node->kind == S_KEYWORD || node->kind == S_ASSIGN) {
        parameter.fallback = node->args[1];
        node = node->args[0];
    }
    bool is_splat = node->kind == S_SPLAT;
    if (is_splat)
        node = node->args[0];
    if (node->kind == S_TYPED) {
        parameter.type = node->args[node->count - 1];
        node = node->count == 2 ? node->args[0] : named(l, "_");
    }
    parameter.is_vararg = is_splat || (parameter.type && is_vararg_type(l, parameter.type));
    if (is_splat) {
        Node *vararg = constant(l, value_type(l->cx, l->cx->types.Vararg));
        parameter.type = CORE(l, "apply_type", vararg, parameter.type ? parameter.type : core_global(l, "Any"));
    }
    if (node->kind == S_TUPLE)
        parameter.pattern = node;
    else if (node->kind != N_NAME)
        fail(l, "\"%s\" is not a valid function argument name", node_head(node));
    parameter.name = node->kind == N_NAME && !is_underscore(node) ? node : hidden_name(l, position);
    return parameter;
}

static void read_keywords(Lowering *l, Signature *signature, Node *list)
{
    for (int i = 0; i < list->count; i++) {
        Parameter keyword = read_parameter(l, list->args[i], -1 - i);
        if (keyword.pattern)
            fail(l, "a keyword argument cannot be destructured");
        else if (keyword.is_vararg && i < list->count - 1)
            fail(l, "invalid \"...\" on non-final keyword argument");
        else if (keyword.is_vararg)
            signature->other_keywords = keyword.name;
        else
            vec_push_in(&l->arena, &signature->keywords, keyword);
    }
}

static void read_arguments(Lowering *l, Signature *signature, Node *const *args, int count)
{
    for (int i = 0; i < count; i++) {
        if (args[i]->kind == S_PARAMETERS) {
            read_keywords(l, signature, args[i]);
            continue;
        }
        Parameter previous = vec_last(&signature->positional);
        Parameter parameter = read_parameter(l, args[i], signature->positional.count);
        if (previous.is_vararg)
            fail(l, "invalid \"...\" on non-final argument");
        if (previous.fallback && !parameter.fallback && !parameter.is_vararg)
            fail(l, "optional positional arguments must occur at end");
        vec_push_in(&l->arena, &signature->positional, parameter);
    }
}

// The name that traces show for `A.f`, `T{X}` or `(::T)`.
static Symbol *shown_name(Lowering *l, const Node *callee)
{
    while (callee->count && (callee->kind == S_CURLY || callee->kind == S_TYPED || callee->kind == S_DOT))
        callee = callee->args[callee->kind == S_CURLY ? 0 : callee->count - 1];
    if (is_symbol_constant(l, callee))
        return callee->value.symbol;
    if (callee->kind == N_CONSTANT && callee->value.type->name->function_name)
        return callee->value.type->name->function_name;
    return is_variable(callee) ? callee->name : symbol_of(l->cx, "#callable");
}

static void read_callee(Lowering *l, Signature *signature, Node *callee)
{
    Parameter self = {.name = named(l, "#self#"), .type = node_new(l, N_SELF_TYPE, NULL, 0)};
    signature->is_anonymous = !callee;
    signature->name = callee ? shown_name(l, callee) : unused_name(l, "");
    if (callee && undotted(l, callee))
        fail(l, "invalid function name \"%s\"", node_head(callee));
    else if (callee && is_variable(callee))
        signature->variable = callee;
    else if (callee && callee->kind == S_TYPED)
        self = read_parameter(l, callee, 0);
    else if (callee)
        self.type = CORE(l, "Typeof", callee);
    vec_push_in(&l->arena, &signature->positional, self);
}

static void check_unique(Lowering *l, Map *seen, const Node *name)
{
    if (map_get(seen, name->name))
        fail(l, "function argument or static parameter name not unique: \"%s\"", name->name->text);
    map_put(seen, name->name, name->name);
}

static void check_names(Lowering *l, const Signature *signature)
{
    Map seen = {0};
    vec_each(parameter, &signature->positional)
        check_unique(l, &seen, parameter.name);
    vec_each(keyword, &signature->keywords)
        check_unique(l, &seen, keyword.name);
    vec_each(parameter, &signature->statics)
        check_unique(l, &seen, parameter.name);
    if (signature->other_keywords)
        check_unique(l, &seen, signature->other_keywords);
    map_free(&seen);
}

// A call, or a tuple for an anonymous function, inside any `where` and `::`.
Signature signature_read(Lowering *l, Node *node)
{
    Signature signature = {0};
    for (;; node = node->args[0]) {
        if (node->kind == S_WHERE)
            add_type_parameters(l, &signature.statics, node->args + 1, node->count - 1);
        else if (node->kind == S_TYPED && node->count == 2 && !signature.return_type)
            signature.return_type = node->args[1];
        else
            break;
    }
    bool has_callee = node->kind == S_CALL;
    read_callee(l, &signature, has_callee ? node->args[0] : NULL);
    if (has_callee || node->kind == S_TUPLE)
        read_arguments(l, &signature, node->args + has_callee, node->count - has_callee);
    else if (node->kind == S_SPLAT) // function (xs...)
        read_arguments(l, &signature, &node, 1);
    else
        fail(l, "invalid function signature \"%s\"", node_head(node));
    check_names(l, &signature);
    return signature;
}

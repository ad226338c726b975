// functions.c: from one function definition to the methods that it stands for.
//
// Each default value adds a method that calls the function again. With keywords, the
// body moves to a hidden function that takes them by position. It is reached from a
// method of the function itself, which passes the defaults, and from one of
// Core.kwcall, which sorts out a NamedTuple.
#include "lower/signature.h"

typedef struct {
    const Signature *signature;
    unsigned flags;
    Nodes parts; // of the N_FUNCTION
} Definition;

static unsigned meta_flag(const Lowering *l, const Node *item)
{
    static const struct {
        const char *name;
        unsigned flag;
    } known[] = {{"inline", METHOD_INLINE},
                 {"noinline", METHOD_NOINLINE},
                 {"propagate_inbounds", METHOD_PROPAGATE_INBOUNDS},
                 {"generated", METHOD_GENERATED},
                 {"device", METHOD_DEVICE},
                 {"foldable", METHOD_FOLDABLE}};
    const Symbol *name = is_symbol_constant(l, item) ? item->value.symbol : item->name;
    for (int i = 0; name && i < COUNT_OF(known); i++)
        if (strcmp(name->text, known[i].name) == 0)
            return known[i].flag;
    return 0;
}

static unsigned body_flags(Lowering *l, const Node *body)
{
    unsigned flags = 0;
    bool is_list = body->kind == N_BLOCK || body->kind == N_INBOUNDS || body->kind == S_META;
    for (int i = 0; is_list && i < body->count && !must_stop(l); i++)
        flags |= body->kind == S_META ? meta_flag(l, body->args[i]) : body_flags(l, body->args[i]);
    return flags;
}

// A method that leaves some parameters out does without the static parameters that only they determine.
static TypeParameters statics_in_use(Lowering *l, const TypeParameters *statics, const Parameters *parameters)
{
    Nodes types = {0};
    vec_each(parameter, parameters)
        if (parameter.type)
            add(l, &types, parameter.type);
    return type_parameters_in(l, statics, types);
}

// Its signature evaluates to (argument types, type variables).
static Node *method_node(Lowering *l, MethodHeader header, const Parameters *parameters, const TypeParameters *statics,
                         Node *body)
{
    Nodes types = {0};
    vec_each(parameter, parameters) {
        vec_push_in(&l->arena, &header.arguments, parameter.name->name);
        add(l, &types, parameter.type ? parameter.type : core_global(l, "Any"));
    }
    vec_each(parameter, statics)
        vec_push_in(&l->arena, &header.statics, parameter.name->name);
    header.is_vararg = vec_last(parameters).is_vararg;
    Node *type_tuple = call_node(l, core_global(l, "tuple"), types.items, types.count);
    Node *signature = CORE(l, "tuple", type_tuple, type_variable_tuple(l, statics));
    Node *method = NODE(l, N_METHOD, with_type_variables(l, statics, signature), body);
    method->header = arena_copy(&l->arena, &header, sizeof header);
    return method;
}

static void add_parameters(Lowering *l, Parameters *parameters, const Parameter *items, int count)
{
    for (int i = 0; i < count; i++)
        vec_push_in(&l->arena, parameters, items[i]);
}

static void pass_on(Lowering *l, Nodes *args, const Parameter *parameters, int count)
{
    for (int i = 0; i < count; i++)
        add(l, args, parameters[i].is_vararg ? NODE(l, S_SPLAT, parameters[i].name) : parameters[i].name);
}

static Node *hidden_function(Lowering *l, const Symbol *name)
{
    Text prefix = {0};
    text_format(&prefix, "#%s", name->text);
    Symbol *hidden = unused_name(l, prefix.data);
    text_free(&prefix);
    Value function = hold(l, function_new(l->cx, l->module, hidden));
    module_define(l->cx, l->module, hidden->text, function);
    return constant(l, function);
}

static Parameter callee_parameter(Lowering *l, const char *name, Node *function)
{
    return (Parameter){.name = named(l, name), .type = CORE(l, "Typeof", function)};
}

// The generator is a hidden function of the static parameters and the arguments' types. The code of the method
// itself only names it: see lower_generated.
static Node *add_generator(Lowering *l, Definition *d, const Parameters *parameters, Node *body)
{
    Node *generator = hidden_function(l, d->signature->name);
    Parameters untyped = {0};
    vec_push_in(&l->arena, &untyped, callee_parameter(l, "#generator#", generator));
    vec_each(parameter, &d->signature->statics)
        vec_push_in(&l->arena, &untyped, (Parameter){.name = parameter.name});
    vec_each(parameter, parameters) {
        if (parameter.pattern)
            fail(l, "destructuring an argument of a @generated function is not supported");
        vec_push_in(&l->arena, &untyped, (Parameter){.name = parameter.name});
    }
    MethodHeader header = {.name = d->signature->name};
    add(l, &d->parts, method_node(l, header, &untyped, &(TypeParameters){0}, body));
    return generator;
}

// `parameters` ends with the signature's positional ones.
static void add_body(Lowering *l, Definition *d, const Parameters *parameters, Node *body)
{
    const Signature *signature = d->signature;
    MethodHeader header = {
        .name = signature->name, .flags = d->flags, .self_index = parameters->count - signature->positional.count};
    Nodes statements = {0};
    vec_each(parameter, parameters) {
        if (!parameter.pattern)
            continue;
        declare_locals(l, &statements, parameter.pattern);
        add(l, &statements, NODE(l, S_ASSIGN, parameter.pattern, parameter.name));
    }
    if (signature->return_type && !(d->flags & METHOD_GENERATED)) {
        Node *type = temporary(l);
        add(l, &statements, NODE(l, N_DEFINE, type, signature->return_type));
        body = NODE(l, S_RETURNING, body, type);
    }
    body = d->flags & METHOD_GENERATED ? add_generator(l, d, parameters, body) : block_ending(l, &statements, body);
    add(l, &d->parts, method_node(l, header, parameters, &signature->statics, body));
}

// A method that only passes its arguments on.
static void add_relay(Lowering *l, Definition *d, const Parameters *parameters, int self_index, Node *body)
{
    unsigned flags = METHOD_INLINE | (d->flags & (METHOD_PROPAGATE_INBOUNDS | METHOD_DEVICE));
    MethodHeader header = {.name = d->signature->name, .self_index = self_index, .flags = flags};
    TypeParameters statics = statics_in_use(l, &d->signature->statics, parameters);
    add(l, &d->parts, method_node(l, header, parameters, &statics, body));
}

static bool defaults_depend(Lowering *l, const Parameters *parameters, int first)
{
    for (int i = first + 1; i < parameters->count; i++)
        for (int j = first; j < i && parameters->items[i].fallback; j++)
            if (mentions(l, parameters->items[i].fallback, parameters->items[j].name->name))
                return true;
    return false;
}

static void add_defaults(Lowering *l, Definition *d, const Parameters *parameters, int self_index)
{
    for (int given = 1; given < parameters->count; given++) {
        if (!parameters->items[given].fallback)
            continue;
        Nodes args = {0};
        pass_on(l, &args, parameters->items, given);
        int end = defaults_depend(l, parameters, given) ? given + 1 : parameters->count;
        for (int i = given; i < end && parameters->items[i].fallback; i++)
            add(l, &args, parameters->items[i].fallback);
        Node *call = call_node(l, args.items[0], args.items + 1, args.count - 1);
        add_relay(l, d, &(Parameters){.items = parameters->items, .count = given}, self_index, call);
    }
}

// Whether the type mentions a static parameter that only the keywords determine.
static bool is_static_dependent(Lowering *l, const Signature *signature, const Node *type)
{
    TypeParameters known = statics_in_use(l, &signature->statics, &signature->positional);
    int at = 0;
    vec_each(parameter, &signature->statics) {
        if (at < known.count && known.items[at].name == parameter.name)
            at++;
        else if (mentions(l, type, parameter.name->name))
            return true;
    }
    return false;
}

static Node *given_keyword(Lowering *l, const Signature *signature, Parameter keyword, Node *given)
{
    Node *name = symbol_node(l, keyword.name->name), *value = CORE(l, "getfield", given, name);
    if (!keyword.type || is_static_dependent(l, signature, keyword.type))
        return value;
    Nodes statements = {0};
    value = evaluate_once(l, &statements, value);
    Node *type = evaluate_once(l, &statements, keyword.type);
    Node *where = symbol_node(l, symbol_of(l->cx, "keyword argument"));
    Node *mismatch = throw_node(l, "TypeError", LIST(where, name, type, value));
    return block_ending(l, &statements, NODE(l, N_IF, CORE(l, "isa", value, type), value, mismatch));
}

// Each default sees the keywords before it. `given` is the caller's NamedTuple, or NULL.
static Node *with_keyword_values(Lowering *l, const Signature *signature, Node *given, Node *body)
{
    for (int i = signature->keywords.count - 1; i >= 0; i--) {
        Parameter keyword = signature->keywords.items[i];
        Node *name = symbol_node(l, keyword.name->name);
        Node *value = keyword.fallback ? keyword.fallback : throw_node(l, "UndefKeywordError", &name, 1);
        if (given)
            value =
                NODE(l, N_IF, CORE(l, "isdefined", given, name), given_keyword(l, signature, keyword, given), value);
        body = NODE(l, N_LET, keyword.name, value, body);
    }
    return body;
}

static Node *keyword_names(Lowering *l, const Signature *signature)
{
    Nodes names = {0};
    vec_each(keyword, &signature->keywords)
        add(l, &names, symbol_node(l, keyword.name->name));
    return tuple_node(l, names.items, names.count);
}

static Node *other_keywords(Lowering *l, const Signature *signature, Node *given)
{
    if (!given)
        given = named_tuple(l, &(Nodes){0});
    else if (signature->keywords.count)
        given = BASE(l, "structdiff", given,
                     CORE(l, "apply_type", core_global(l, "NamedTuple"), keyword_names(l, signature)));
    return BASE(l, "pairs", given);
}

static Node *call_hidden(Lowering *l, const Signature *signature, Node *hidden, Node *given)
{
    Nodes args = {0};
    pass_on(l, &args, signature->keywords.items, signature->keywords.count);
    if (signature->other_keywords)
        add(l, &args, other_keywords(l, signature, given));
    pass_on(l, &args, signature->positional.items, signature->positional.count);
    return with_keyword_values(l, signature, given, call_node(l, hidden, args.items, args.count));
}

static void add_sorter(Lowering *l, Definition *d, Node *hidden)
{
    const Signature *signature = d->signature;
    Node *given = named(l, "#keywords#");
    Node *kwcall = CORE(l, "declare_function", module_node(l, l->cx->core), symbol_node(l, symbol_of(l->cx, "kwcall")));
    Parameters parameters = {0};
    vec_push_in(&l->arena, &parameters, callee_parameter(l, "#kwcall#", kwcall));
    vec_push_in(&l->arena, &parameters, (Parameter){.name = given, .type = core_global(l, "NamedTuple")});
    add_parameters(l, &parameters, signature->positional.items, signature->positional.count);

    Node *body = call_hidden(l, signature, hidden, given);
    if (!signature->other_keywords) {
        Nodes args = {0};
        pass_on(l, &args, parameters.items, parameters.count);
        Node *error = CORE(l, "throw", call_node(l, core_global(l, "method_error"), args.items, args.count));
        Node *are_known = CORE(l, "keywords_are_known", CORE(l, "typeof", given), keyword_names(l, signature));
        body = NODE(l, N_IF, are_known, body, error);
    }
    add_relay(l, d, &parameters, 2, body);
    add_defaults(l, d, &parameters, 2);
}

static void add_keyword_methods(Lowering *l, Definition *d, Node *body)
{
    const Signature *signature = d->signature;
    Node *hidden = hidden_function(l, signature->name);
    Parameters parameters = {0};
    vec_push_in(&l->arena, &parameters, callee_parameter(l, "#body#", hidden));
    add_parameters(l, &parameters, signature->keywords.items, signature->keywords.count);
    if (signature->other_keywords)
        vec_push_in(&l->arena, &parameters, (Parameter){.name = signature->other_keywords});
    add_parameters(l, &parameters, signature->positional.items, signature->positional.count);
    add_body(l, d, &parameters, body);
    add_relay(l, d, &signature->positional, 0, call_hidden(l, signature, hidden, NULL));
    add_sorter(l, d, hidden);
}

static Node *function_without_methods(Lowering *l, Node *name)
{
    if (name->kind == S_DOT)
        return name;
    if (!is_variable(name))
        return fail(l, "invalid function name \"%s\"", node_head(name));
    Node *function = NODE(l, N_FUNCTION, name);
    function->name = name->name;
    return function;
}

Node *rewrite_function(Lowering *l, Node *node)
{
    if (node->count == 1)
        return function_without_methods(l, node->args[0]);
    Signature signature = signature_read(l, node->args[0]);
    if (l->failed)
        return nothing_node(l);
    Definition d = {.signature = &signature, .flags = body_flags(l, node->args[1])};
    add(l, &d.parts, signature.variable ? signature.variable : nothing_node(l));
    if (signature.keywords.count || signature.other_keywords)
        add_keyword_methods(l, &d, node->args[1]);
    else
        add_body(l, &d, &signature.positional, node->args[1]);
    add_defaults(l, &d, &signature.positional, 0);
    Node *function = node_new(l, N_FUNCTION, d.parts.items, d.parts.count);
    function->name = signature.name;
    return node_flagged(function, signature.is_anonymous ? NODE_ANONYMOUS : 0);
}

// The parser reads `(a; k = 1) -> ...` as a block, and `a -> ...` has no tuple.
static Node *arrow_arguments(Lowering *l, Node *node)
{
    if (node->kind == S_WHERE && !must_stop(l)) {
        Node *where = node_copy(l, node);
        where->args[0] = arrow_arguments(l, node->args[0]);
        return where;
    }
    if (node->kind == N_BLOCK && node->count)
        return NODE(l, S_TUPLE, node_new(l, S_PARAMETERS, node->args + 1, node->count - 1), node->args[0]);
    return node->kind == S_TUPLE ? node : NODE(l, S_TUPLE, node);
}

Node *rewrite_arrow(Lowering *l, Node *node)
{
    return NODE(l, S_FUNCTION, arrow_arguments(l, node->args[0]), node->args[1]);
}

static Node *macro_name(Lowering *l, Node *name)
{
    if (name->kind == S_DOT && name->count == 2 && is_symbol_constant(l, name->args[1])) {
        Node *last = macro_name(l, name_node(l, name->args[1]->value.symbol));
        return NODE(l, S_DOT, name->args[0], symbol_node(l, last->name));
    }
    if (!is_variable(name))
        return fail(l, "invalid macro name \"%s\"", node_head(name));
    Text text = {0};
    text_format(&text, "@%s", name->name->text);
    Node *global = global_node(l, name->kind == N_GLOBAL ? name->module : l->module, symbol_of(l->cx, text.data));
    text_free(&text);
    return global;
}

// macro m(args...) is function var"@m"(__source__, __module__, args...).
static Node *macro_signature(Lowering *l, Node *node)
{
    if (node->kind == S_WHERE && !must_stop(l)) {
        Node *where = node_copy(l, node);
        where->args[0] = macro_signature(l, node->args[0]);
        return where;
    }
    if (node->kind != S_CALL)
        return fail(l, "invalid macro definition");
    if (node->count > 1 && node->args[1]->kind == S_PARAMETERS)
        return fail(l, "macros cannot accept keyword arguments");
    Nodes parts = {0};
    add(l, &parts, macro_name(l, node->args[0]));
    add(l, &parts, NODE(l, S_TYPED, named(l, "__source__"), core_global(l, "LineNumberNode")));
    add(l, &parts, NODE(l, S_TYPED, named(l, "__module__"), core_global(l, "Module")));
    add_all(l, &parts, node->args + 1, node->count - 1);
    return node_new(l, S_CALL, parts.items, parts.count);
}

Node *rewrite_macro(Lowering *l, Node *node)
{
    if (node->count == 1)
        return NODE(l, S_FUNCTION, macro_name(l, node->args[0]));
    return NODE(l, S_FUNCTION, macro_signature(l, node->args[0]), node->args[1]);
}

Node *method_like(Lowering *l, const Code *model, Node *body)
{
    MethodHeader header = {.name = model->name, .flags = (model->flags | body_flags(l, body)) & ~METHOD_GENERATED};
    for (int i = 0; i < model->arg_count; i++)
        vec_push_in(&l->arena, &header.arguments, model->slot_names.items[i]);
    vec_each(name, &model->static_names)
        vec_push_in(&l->arena, &header.statics, name);
    header.is_vararg = model->is_vararg;
    Node *method = NODE(l, N_METHOD, nothing_node(l), body);
    method->header = arena_copy(&l->arena, &header, sizeof header);
    return method;
}

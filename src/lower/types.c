// types.c: rules for type expressions: T{...} and `where`.
#include "lower/rules.h"

static TypeParameter unbounded(Lowering *l, Node *name)
{
    Context *cx = l->cx;
    return (TypeParameter){name, constant(l, value_type(cx, cx->types.Bottom)), core_global(l, "Any")};
}

// T, T <: U, T >: L, or L <: T <: U.
static TypeParameter type_parameter(Lowering *l, Node *declaration)
{
    TypeParameter parameter = unbounded(l, declaration);
    Node **args = declaration->args;
    if (declaration->kind == S_SUBTYPE && declaration->count == 2)
        parameter = (TypeParameter){args[0], parameter.lower, args[1]};
    else if (declaration->kind == S_SUPERTYPE && declaration->count == 2)
        parameter = (TypeParameter){args[0], args[1], parameter.upper};
    else if (declaration->kind == S_COMPARISON && declaration->count == 5) {
        if (is_named(args[1], "<:") && is_named(args[3], "<:"))
            parameter = (TypeParameter){args[2], args[0], args[4]};
        else if (is_named(args[1], ">:") && is_named(args[3], ">:"))
            parameter = (TypeParameter){args[2], args[4], args[0]};
    }
    if (parameter.name->kind != N_NAME) {
        fail(l, "invalid type parameter \"%s\"", node_head(parameter.name));
        parameter.name = named(l, "T");
    }
    return parameter;
}

void add_type_parameters(Lowering *l, TypeParameters *parameters, Node *const *declarations, int count)
{
    for (int i = 0; i < count; i++)
        vec_push_in(&l->arena, parameters, type_parameter(l, declarations[i]));
}

TypeParameters type_parameters_in(Lowering *l, const TypeParameters *parameters, Nodes types)
{
    TypeParameter *kept = ARENA_ARRAY(&l->arena, TypeParameter, parameters->count + 1);
    int first = parameters->count;
    for (int i = parameters->count - 1; i >= 0; i--) {
        TypeParameter candidate = parameters->items[i];
        if (!any_mentions(l, types.items, types.count, candidate.name->name))
            continue;
        kept[--first] = candidate;
        add_all(l, &types, LIST(candidate.lower, candidate.upper));
    }
    return (TypeParameters){.items = kept + first, .count = parameters->count - first};
}

static Node *type_variable(Lowering *l, TypeParameter parameter)
{
    return CORE(l, "typevar", symbol_node(l, parameter.name->name), parameter.lower, parameter.upper);
}

Node *with_type_variables(Lowering *l, const TypeParameters *parameters, Node *body)
{
    for (int i = parameters->count - 1; i >= 0; i--)
        body = NODE(l, N_LET, parameters->items[i].name, type_variable(l, parameters->items[i]), body);
    return body;
}

Node *type_variable_tuple(Lowering *l, const TypeParameters *parameters)
{
    Nodes names = {0};
    vec_each(parameter, parameters)
        add(l, &names, parameter.name);
    return tuple_node(l, names.items, names.count);
}

Node *rewrite_where(Lowering *l, Node *node)
{
    TypeParameters parameters = {0};
    add_type_parameters(l, &parameters, node->args + 1, node->count - 1);
    Node *type = node->args[0];
    for (int i = parameters.count - 1; i >= 0; i--)
        type = CORE(l, "where_type", parameters.items[i].name, type);
    return with_type_variables(l, &parameters, type);
}

// A{<:B} is A{T} where T <: B.
Node *rewrite_curly(Lowering *l, Node *node)
{
    Nodes statements = {0}, variables = {0};
    Node *copy = node_copy(l, node);
    for (int i = 1; i < node->count; i++) {
        Node *arg = node->args[i];
        if (arg->kind == S_ASSIGN || arg->kind == S_KEYWORD)
            return fail(l, "misplaced assignment statement inside { }");
        if ((arg->kind != S_SUBTYPE && arg->kind != S_SUPERTYPE) || arg->count != 1)
            continue;
        Node *name = name_node(l, symbol_of(l->cx, "#s"));
        Node *variable = type_variable(l, type_parameter(l, NODE(l, arg->kind, name, arg->args[0])));
        copy->args[i] = evaluate_once(l, &statements, variable);
        add(l, &variables, copy->args[i]);
    }
    Node *type = call_node(l, core_global(l, "apply_type"), copy->args, copy->count);
    while (variables.count) {
        Node *variable = vec_pop(&variables);
        type = CORE(l, "where_type", variable, type);
    }
    return block_ending(l, &statements, type);
}

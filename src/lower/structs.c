// structs.c: rules for type definitions and their constructors.
//
// A type is opened, so that its supertype and fields can mention it, then completed,
// and only then bound to its name.
#include "lower/rules.h"

typedef struct {
    Node *name, *type; // `type` is NULL for Any
    bool is_const;
} FieldSyntax;

typedef struct {
    Node *global, *super;
    Node *head; // Name{T...}, whose arguments after the first declare the parameters
    TypeParameters parameters;
    VEC(FieldSyntax) fields;
    Nodes constructors;
    int always_set;
} Declaration;

static Declaration read_declaration(Lowering *l, Node *head)
{
    Declaration d = {.super = core_global(l, "Any")};
    if (head->kind == S_SUBTYPE && head->count == 2) {
        d.super = head->args[1];
        head = head->args[0];
    }
    d.head = head->kind == S_CURLY ? head : NODE(l, S_CURLY, head);
    add_type_parameters(l, &d.parameters, d.head->args + 1, d.head->count - 1);
    Node *name = d.head->args[0];
    if (!is_variable(name)) {
        fail(l, "invalid type name \"%s\"", node_head(name));
        name = named(l, "T");
    }
    d.global = global_node(l, name->kind == N_GLOBAL ? name->module : l->module, name->name);
    return d;
}

// `completion` has the builtin that completes the type, then its arguments after the type. An abstract type needs none.
static Node *define_type(Lowering *l, const Declaration *d, const char *form, const char *kind, Nodes completion)
{
    Node *local = name_node(l, d->global->name), *module = module_node(l, d->global->module);
    Node *open = CORE(l, "declare_type", module, symbol_node(l, d->global->name),
                      type_variable_tuple(l, &d->parameters), symbol_node(l, symbol_of(l->cx, kind)));
    Nodes steps = {0};
    add(l, &steps, CORE(l, "set_supertype", local, d->super));
    if (completion.count) {
        Node *complete = completion.items[0];
        completion.items[0] = local;
        add(l, &steps, call_node(l, complete, completion.items, completion.count));
    }
    Node *definition = NODE(l, N_LET, local, open, block_ending(l, &steps, CORE(l, "bind_type", local)));

    Nodes statements = {0};
    add(l, &statements, with_type_variables(l, &d->parameters, definition));
    add(l, &statements, node_new(l, N_LATEST_WORLD, NULL, 0));
    add(l, &statements, NODE(l, N_DECLARE_GLOBAL, local));
    add_all(l, &statements, d->constructors.items, d->constructors.count);
    Node *node = NODE(l, N_TOP_LEVEL, NODE(l, N_SCOPE, block_ending(l, &statements, nothing_node(l))));
    node->name = symbol_of(l->cx, form);
    return NODE(l, N_BLOCK, node, NODE(l, N_DECLARE_GLOBAL, local));
}

Node *rewrite_abstract(Lowering *l, Node *node)
{
    Declaration d = read_declaration(l, node->args[0]);
    return define_type(l, &d, "abstract type", "abstract", (Nodes){0});
}

Node *rewrite_primitive(Lowering *l, Node *node)
{
    Declaration d = read_declaration(l, node->args[0]);
    Nodes completion = {0};
    add_all(l, &completion, LIST(core_global(l, "complete_primitive"), node->args[1]));
    return define_type(l, &d, "primitive type", "immutable", completion);
}

static void add_field(Lowering *l, Declaration *d, FieldSyntax field)
{
    vec_each(known, &d->fields)
        if (known.name->name == field.name->name)
            fail(l, "duplicate field name: \"%s\" is not unique", field.name->name->text);
    vec_push_in(&l->arena, &d->fields, field);
}

// Tasks switch only where they wait, so an @atomic field is an ordinary one.
static void read_member(Lowering *l, Declaration *d, Node *member)
{
    if (must_stop(l) || member->kind == N_CONSTANT || member->kind == S_STRING)
        return;
    l->span = member->span;
    Node *field = member->kind == S_CONST || member->kind == S_ATOMIC ? member->args[0] : member;
    bool is_typed = field->kind == S_TYPED && field->count == 2;
    Node *name = is_typed ? field->args[0] : field;
    if (is_variable(name)) {
        add_field(l, d,
                  (FieldSyntax){name_node(l, name->name), is_typed ? field->args[1] : NULL, member->kind == S_CONST});
    } else if (member->kind == N_BLOCK) {
        for (int i = 0; i < member->count; i++)
            read_member(l, d, member->args[i]);
    } else if (field->kind == S_TYPED) {
        fail(l, "field name \"%s\" is not a symbol", node_head(name));
    } else if (field->kind == S_ASSIGN && !defines_method(field->args[0])) {
        fail(l, "a field cannot have a default value, except under Base.@kwdef");
    } else {
        add(l, &d->constructors, member);
    }
}

static Node *new_instance(Lowering *l, const Declaration *d, Nodes *statements, Node *type, Node **values, int count)
{
    Nodes args = {0};
    add(l, &args, type = evaluate_once(l, statements, type));
    for (int i = 0; i < count; i++) {
        Node *field_type = CORE(l, "fieldtype", type, int_node(l, i + 1));
        add(l, &args, d->fields.items[i].type ? converted(l, field_type, values[i]) : values[i]);
    }
    return block_ending(l, statements, call_node(l, core_global(l, "new"), args.items, args.count));
}

// With a splat, `new` takes exactly one value for each field.
static Node *new_from_splat(Lowering *l, const Declaration *d, Node *type, Node *call)
{
    Nodes statements = {0}, values = {0};
    Node *tuple = evaluate_once(l, &statements, tuple_node(l, call->args + 1, call->count - 1));
    Node *fits = CORE(l, "===", CORE(l, "nfields", tuple), int_node(l, d->fields.count));
    Node *message = constant(l, hold(l, string_of(l->cx, "new: wrong number of arguments")));
    add(l, &statements, NODE(l, N_IF, fits, nothing_node(l), throw_node(l, "ArgumentError", &message, 1)));
    for (int i = 0; i < d->fields.count; i++)
        add(l, &values, CORE(l, "getfield", tuple, int_node(l, i + 1)));
    return new_instance(l, d, &statements, type, values.items, values.count);
}

// `applied` is the Name{T...} that the constructor around this call is a method of, or NULL.
static Node *rewrite_new_call(Lowering *l, Declaration *d, Node *call, Node *applied)
{
    Node *type = d->global;
    if (call->args[0]->kind == S_CURLY)
        applied = call->args[0];
    if (applied) {
        type = node_copy(l, applied);
        type->args[0] = d->global;
    }
    int given = applied ? applied->count - 1 : 0;
    if (given != d->parameters.count && !(applied && has_splat(applied->args, applied->count)))
        return fail(l, "too %s type parameters specified in \"new{...}\"",
                    given < d->parameters.count ? "few" : "many");
    if (has_splat(call->args, call->count))
        return new_from_splat(l, d, type, call);
    if (call->count - 1 > d->fields.count)
        return fail(l, "\"new\" has too many arguments (expected %d)", d->fields.count);
    d->always_set = MIN_OF(d->always_set, call->count - 1);
    return new_instance(l, d, &(Nodes){0}, type, call->args + 1, call->count - 1);
}

static Node *applied_callee(Node *signature)
{
    while (signature->kind != S_CALL)
        signature = signature->args[0];
    return signature->args[0]->kind == S_CURLY ? signature->args[0] : NULL;
}

static Node *replace_new(Lowering *l, Declaration *d, Node *node, Node *applied)
{
    if (!node->count || must_stop(l))
        return node;
    if ((node->kind == S_FUNCTION || node->kind == S_ASSIGN) && defines_method(node->args[0]) && !applied)
        applied = applied_callee(node->args[0]);
    node = node_copy(l, node);
    for (int i = 0; i < node->count; i++)
        node->args[i] = replace_new(l, d, node->args[i], applied);
    Node *callee = node->args[0];
    if (node->kind != S_CALL || !is_named(callee->kind == S_CURLY ? callee->args[0] : callee, "new"))
        return node;
    l->span = node->span;
    return rewrite_new_call(l, d, node, applied);
}

static Node *applied_type(Lowering *l, const Declaration *d)
{
    Node *type = node_copy(l, d->head);
    type->args[0] = d->global;
    vec_each(parameter, &d->parameters)
        type->args[parameter_at + 1] = parameter.name;
    return d->parameters.count ? type : d->global;
}

// With `is_exact`, the arguments have the fields' types, so nothing is converted.
static Node *default_constructor(Lowering *l, const Declaration *d, bool is_exact)
{
    Nodes call = {0}, values = {0};
    add(l, &call, is_exact ? d->global : applied_type(l, d));
    add(l, &values, applied_type(l, d));
    vec_each(field, &d->fields) {
        Node *name = field.name;
        if (is_underscore(name) || mentions(l, d->head, name->name))
            name = name_node(l, symbol_unique(l->cx, name->name->text));
        add(l, &call, is_exact && field.type ? NODE(l, S_TYPED, name, field.type) : name);
        add(l, &values, name);
    }
    Node *signature = node_new(l, S_WHERE, d->head->args, d->head->count);
    signature->args[0] = node_new(l, S_CALL, call.items, call.count);
    Node *body = is_exact ? node_new(l, S_NEW, values.items, values.count)
                          : new_instance(l, d, &(Nodes){0}, values.items[0], values.items + 1, values.count - 1);
    return NODE(l, S_FUNCTION, signature, body);
}

static bool fields_determine_type(Lowering *l, const Declaration *d)
{
    Nodes types = {0};
    vec_each(field, &d->fields)
        if (field.type)
            add(l, &types, field.type);
    return types.count && type_parameters_in(l, &d->parameters, types).count == d->parameters.count;
}

static void add_constructors(Lowering *l, Declaration *d)
{
    d->always_set = d->fields.count;
    vec_each(constructor, &d->constructors)
        d->constructors.items[constructor_at] = replace_new(l, d, constructor, NULL);
    if (d->constructors.count)
        return;
    add(l, &d->constructors, default_constructor(l, d, false));
    if (fields_determine_type(l, d))
        add(l, &d->constructors, default_constructor(l, d, true));
}

Node *rewrite_struct(Lowering *l, Node *node)
{
    Node *is_mutable = node->args[0];
    if (is_mutable->kind != N_CONSTANT || is_mutable->value.type != l->cx->types.Bool)
        return fail(l, "malformed \"struct\" expression");
    Declaration d = read_declaration(l, node->args[1]);
    read_member(l, &d, node->args[2]);
    l->span = node->span;
    add_constructors(l, &d);
    l->span = node->span;

    Nodes completion = {0};
    add_all(l, &completion, LIST(core_global(l, "complete_struct"), int_node(l, d.always_set)));
    vec_each(field, &d.fields) {
        if (field.is_const && !is_mutable->value.bits)
            return fail(l, "invalid field attribute const for immutable struct");
        add(l, &completion, symbol_node(l, field.name->name));
        add(l, &completion, field.type ? field.type : core_global(l, "Any"));
        add(l, &completion, bool_node(l, field.is_const));
    }
    return define_type(l, &d, "struct", is_mutable->value.bits ? "mutable" : "immutable", completion);
}

// assign.c: rules for assignment, destructuring and declarations.
#include "lower/rules.h"

static bool is_variable(const Node *node)
{
    return node->kind == N_NAME || node->kind == N_GLOBAL;
}

void target_names(Lowering *l, Nodes *names, Node *target)
{
    if (must_stop(l))
        return;
    if (target->kind == N_NAME && !is_underscore(target))
        add(l, names, target);
    else if ((target->kind == S_TYPED && target->count == 2) || target->kind == S_SPLAT)
        target_names(l, names, target->args[0]);
    else if (target->kind == S_KEYWORD)
        target_names(l, names, target->args[1]);
    else if (target->kind == S_TUPLE || target->kind == S_PARAMETERS)
        for (int i = 0; i < target->count; i++)
            target_names(l, names, target->args[i]);
}

void declare_locals(Lowering *l, Nodes *statements, Node *target)
{
    Nodes names = {0};
    target_names(l, &names, target);
    vec_each(name, &names)
        add(l, statements, NODE(l, N_DECLARE_LOCAL, name));
}

// May say yes when the assignment is to another variable of that name.
bool assigns(Lowering *l, const Node *node, const Symbol *name)
{
    if (node->kind == S_ASSIGN || node->kind == S_UPDATE) {
        Nodes names = {0};
        target_names(l, &names, node->args[0]);
        vec_each(assigned, &names)
            if (assigned->name == name)
                return true;
    }
    for (int i = 0; i < node->count && !must_stop(l); i++)
        if (assigns(l, node->args[i], name))
            return true;
    return false;
}

static Node *assign_element(Lowering *l, Node *target, Node *value)
{
    Nodes statements = {0};
    Node *index = node_copy(l, target);
    index->args[0] = evaluate_once(l, &statements, target->args[0]);
    value = evaluate_once(l, &statements, value);
    Nodes indices = index_arguments(l, &statements, index), args = {0};
    add_all(l, &args, LIST(indices.items[0], value));
    add_all(l, &args, indices.items + 1, indices.count - 1);
    Arguments arguments = split_arguments(l, args.items, args.count);
    add(l, &statements, call_with_keywords(l, base_global(l, "setindex!"), &arguments));
    return block_ending(l, &statements, value);
}

static Node *assign_property(Lowering *l, Node *target, Node *value)
{
    if (target->count != 2 || target->args[1]->kind == S_TUPLE)
        return fail(l, "invalid assignment location: a dotted call");
    Nodes statements = {0};
    Node *object = evaluate_once(l, &statements, target->args[0]);
    value = evaluate_once(l, &statements, value);
    Node *setter = l->cx->base ? base_global(l, "setproperty!") : core_global(l, "setfield!");
    add(l, &statements, CALL(l, setter, object, target->args[1], value));
    return block_ending(l, &statements, value);
}

static Node *assign_typed(Lowering *l, Node *target, Node *value)
{
    if (target->count != 2)
        return fail(l, "invalid \"::\" syntax");
    Node *place = target->args[0], *type = target->args[1];
    if (is_underscore(place) || (place->flags & NODE_CONST_NAME))
        return NODE(l, S_ASSIGN, place, converted(l, type, value));
    Node *first = is_variable(place) ? NODE(l, N_DECLARE_TYPE, place, type) : target;
    return NODE(l, N_BLOCK, first, NODE(l, S_ASSIGN, place, value));
}

// (; a, b) = x. Hygiene writes `a = renamed` for a variable that it has renamed.
static void assign_properties(Lowering *l, Nodes *statements, Node *targets, Node *source)
{
    for (int i = 0; i < targets->count; i++) {
        Node *target = targets->args[i], *name = target->count ? target->args[0] : target;
        if (!is_variable(name) || (target != name && target->kind != S_TYPED && target->kind != S_KEYWORD)) {
            fail(l, "invalid assignment location \"%s\"", node_head(target));
            return;
        }
        Node *place = target->kind == S_KEYWORD ? target->args[1] : target;
        add(l, statements, NODE(l, S_ASSIGN, place, property_node(l, source, name->name->text)));
    }
}

static Node *field_of(Lowering *l, Node *tuple, int index)
{
    return CORE(l, "getfield", tuple, int_node(l, index));
}

// `first` is the slurping target; the others after it take the last items.
static void assign_rest(Lowering *l, Nodes *statements, Node **first, int after, Node *source, Node *state)
{
    Nodes args = {0};
    add(l, &args, source);
    if (after)
        add(l, &args, int_node(l, after));
    if (state)
        add(l, &args, state);
    Node *rest = call_node(l, base_global(l, after ? "split_rest" : "rest"), args.items, args.count);
    if (has_splat(first + 1, after))
        fail(l, "multiple \"...\" on lhs of assignment");
    if (after) {
        Node *parts = evaluate_once(l, statements, rest);
        add(l, statements, NODE(l, S_ASSIGN, first[0]->args[0], field_of(l, parts, 1)));
        add(l, statements, NODE(l, S_ASSIGN, node_new(l, S_TUPLE, first + 1, after), field_of(l, parts, 2)));
    } else if (!is_underscore(first[0]->args[0])) {
        add(l, statements, NODE(l, S_ASSIGN, first[0]->args[0], rest));
    }
}

// Elements and properties are stored last, since they may belong to the source.
static void assign_items(Lowering *l, Nodes *statements, Node *targets, Node *source)
{
    Nodes stores = {0};
    Node *state = NULL;
    for (int i = 0; i < targets->count; i++) {
        Node *target = targets->args[i];
        if (target->kind == S_SPLAT) {
            assign_rest(l, statements, targets->args + i, targets->count - i - 1, source, state);
            break;
        }
        Node *args[] = {source, int_node(l, i + 1), state};
        Node *step = evaluate_once(l, statements, call_node(l, base_global(l, "indexed_iterate"), args, state ? 3 : 2));
        if (!is_underscore(target))
            add(l, is_variable(target) ? statements : &stores, NODE(l, S_ASSIGN, target, field_of(l, step, 1)));
        state = field_of(l, step, 2);
    }
    add_all(l, statements, stores.items, stores.count);
}

static bool is_plain_tuple(const Node *node)
{
    if (node->kind != S_TUPLE)
        return false;
    for (int i = 0; i < node->count; i++) {
        NodeKind kind = node->args[i]->kind;
        if (kind == S_SPLAT || kind == S_ASSIGN || kind == S_KEYWORD || kind == S_PARAMETERS)
            return false;
    }
    return true;
}

static Node *assign_pairwise(Lowering *l, Node *targets, Node *tuple)
{
    Nodes statements = {0}, values = {0};
    for (int i = 0; i < tuple->count; i++)
        add(l, &values, evaluate_once(l, &statements, tuple->args[i]));
    vec_each(value, &values)
        add(l, &statements, NODE(l, S_ASSIGN, targets->args[value_at], value));
    return block_ending(l, &statements, tuple_node(l, values.items, values.count));
}

static Node *destructure(Lowering *l, Node *targets, Node *value)
{
    if (is_plain_tuple(targets) && is_plain_tuple(value) && targets->count == value->count)
        return assign_pairwise(l, targets, value);
    Nodes statements = {0};
    value = evaluate_once(l, &statements, value);
    if (targets->count == 1 && targets->args[0]->kind == S_PARAMETERS)
        assign_properties(l, &statements, targets->args[0], value);
    else
        assign_items(l, &statements, targets, value);
    return block_ending(l, &statements, value);
}

// A{T} = B{T} is A = B{T} where T, and constant if A is a global.
static Node *assign_alias(Lowering *l, Node *target, Node *value)
{
    Node *where = node_new(l, S_WHERE, target->args, target->count);
    where->args[0] = value;
    if (!is_variable(target->args[0]))
        return fail(l, "invalid type alias name \"%s\"", node_head(target->args[0]));
    return node_flagged(NODE(l, N_CONST, target->args[0], where), NODE_SOFT);
}

Node *rewrite_assignment(Lowering *l, Node *node)
{
    Node *target = node->args[0], *value = node->args[1];
    if (defines_method(target))
        return NODE(l, S_FUNCTION, target, value);
    if (is_underscore(target))
        return value;
    switch (target->kind) {
    case N_NAME:
    case N_GLOBAL: return NODE(l, target->flags & NODE_CONST_NAME ? N_CONST : N_ASSIGN, target, value);
    case S_INDEX: return assign_element(l, target, value);
    case S_DOT: return assign_property(l, target, value);
    case S_TYPED: return assign_typed(l, target, value);
    case S_TUPLE: return destructure(l, target, value);
    case S_CURLY: return assign_alias(l, target, value);
    case S_VECTOR:
    case S_HCAT:
    case S_VCAT: return fail(l, "use \"(a, b) = ...\" to assign multiple values");
    default: return fail(l, "invalid assignment location \"%s\"", node_head(target));
    }
}

// A target that can be both read and written, with its parts evaluated once. As in Julia, a name is read each time.
static Node *stable_target(Lowering *l, Nodes *statements, Node *target)
{
    if (target->kind == S_INDEX) {
        Nodes args = index_arguments(l, statements, target);
        vec_each(arg, &args)
            args.items[arg_at] = is_variable(arg) ? arg : evaluate_once(l, statements, arg);
        return node_new(l, S_INDEX, args.items, args.count);
    }
    if (target->kind == S_DOT && target->count == 2)
        return NODE(l, S_DOT, evaluate_once(l, statements, target->args[0]), target->args[1]);
    if (target->kind == S_TYPED && target->count == 2 && !must_stop(l))
        return NODE(l, S_TYPED, stable_target(l, statements, target->args[0]), target->args[1]);
    return target;
}

Node *rewrite_update(Lowering *l, Node *node)
{
    Nodes statements = {0};
    bool is_dotted = node->name->text[0] == '.';
    Node *function = name_node(l, symbol_intern(l->cx, node->name->text, node->name->length - 1));
    Node *target = stable_target(l, &statements, node->args[0]);
    if (is_dotted && target->kind != S_INDEX)
        target = evaluate_once(l, &statements, target);
    else if (defines_method(target))
        return fail(l, "invalid assignment location: a call");
    Node *value = NODE(l, S_CALL, function, target, node->args[1]);
    if (target->kind == S_TYPED)
        target = target->args[0];
    return block_ending(l, &statements, NODE(l, is_dotted ? S_DOT_ASSIGN : S_ASSIGN, target, value));
}

static void declare(Lowering *l, Nodes *statements, NodeKind kind, Node *item)
{
    if (must_stop(l))
        return;
    switch (item->kind) {
    case N_NAME:
    case N_GLOBAL:
        if (!is_underscore(item))
            add(l, statements, NODE(l, kind, item));
        break;
    case S_TUPLE:
    case S_PARAMETERS:
        for (int i = 0; i < item->count; i++)
            declare(l, statements, kind, item->args[i]);
        break;
    case S_KEYWORD: declare(l, statements, kind, item->args[1]); break;
    case S_TYPED:
    case S_SPLAT:
    case S_WHERE:
    case S_CALL:
    case S_CURLY:
    case S_CONST:
    case S_ASSIGN:
    case S_UPDATE:
    case S_FUNCTION: declare(l, statements, kind, item->args[0]); break;
    case S_INDEX:
    case S_DOT:
    case S_DOT_ASSIGN: break;
    default: fail(l, "invalid syntax in \"%s\" declaration", kind == N_DECLARE_LOCAL ? "local" : "global");
    }
}

// What a declaration does besides declaring names.
static Node *declaration_effect(Lowering *l, Node *item)
{
    if (item->kind == S_TYPED && item->count == 2 && is_variable(item->args[0]))
        return NODE(l, N_DECLARE_TYPE, item->args[0], item->args[1]);
    if (item->kind == S_TUPLE && !must_stop(l)) {
        Node *block = node_new(l, N_BLOCK, NULL, item->count);
        for (int i = 0; i < item->count; i++)
            block->args[i] = declaration_effect(l, item->args[i]);
        return block;
    }
    return is_variable(item) ? nothing_node(l) : item;
}

Node *rewrite_declaration(Lowering *l, Node *node)
{
    Nodes statements = {0};
    for (int i = 0; i < node->count; i++) {
        declare(l, &statements, node->kind == S_LOCAL ? N_DECLARE_LOCAL : N_DECLARE_GLOBAL, node->args[i]);
        add(l, &statements, declaration_effect(l, node->args[i]));
    }
    return node_new(l, N_BLOCK, statements.items, statements.count);
}

static Node *const_target(Lowering *l, Node *target)
{
    Node *copy = node_copy(l, target);
    if (is_variable(copy))
        return node_flagged(copy, NODE_CONST_NAME);
    bool is_list = copy->kind == S_TUPLE || copy->kind == S_PARAMETERS;
    int count = is_list ? copy->count : copy->kind == S_TYPED || copy->kind == S_SPLAT;
    for (int i = 0; i < count && !must_stop(l); i++)
        copy->args[i] = const_target(l, copy->args[i]);
    return copy;
}

Node *rewrite_const(Lowering *l, Node *node)
{
    Node *inner = node->args[0];
    if (inner->kind == S_GLOBAL && inner->count == 1)
        return NODE(l, S_GLOBAL, NODE(l, S_CONST, inner->args[0]));
    if (inner->kind != S_ASSIGN)
        return fail(l, "expected assignment after \"const\"");
    return defines_method(inner->args[0]) ? inner : NODE(l, S_ASSIGN, const_target(l, inner->args[0]), inner->args[1]);
}

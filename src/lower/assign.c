// assign.c: rules for assignment to one target, and for updates such as `+=`.
#include "lower/rules.h"

// The value comes before the array, unless `begin` or `end` needs the array too.
static Node *assign_element(Lowering *l, Node *target, Node *value)
{
    Nodes statements = {0};
    Node *index = node_copy(l, target);
    if (mentions_ends(l, index))
        index->args[0] = evaluate_unless_name(l, &statements, index->args[0]);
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
    Node *object = evaluate_unless_name(l, &statements, target->args[0]);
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

// A target that can be both read and written, with its parts evaluated once.
static Node *stable_target(Lowering *l, Nodes *statements, Node *target)
{
    if (target->kind == S_INDEX) {
        Nodes args = index_arguments(l, statements, target);
        vec_each(arg, &args)
            args.items[arg_at] = evaluate_unless_name(l, statements, arg);
        return node_new(l, S_INDEX, args.items, args.count);
    }
    if (target->kind == S_DOT && target->count == 2)
        return NODE(l, S_DOT, evaluate_unless_name(l, statements, target->args[0]), target->args[1]);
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

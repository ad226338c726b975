// destructure.c: assignment to several targets at once, and the names that a target holds.
#include "lower/rules.h"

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
static bool assigns(Lowering *l, const Node *node, const Symbol *name)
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

Node *with_own_copies(Lowering *l, Node *targets, Node *body)
{
    Nodes names = {0};
    target_names(l, &names, targets);
    vec_each(name, &names)
        if (assigns(l, body, name->name))
            body = node_flagged(NODE(l, N_LET, name, name, body), NODE_SOFT);
    return body;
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

// Takes items from `source` one after another. Elements and properties are stored last, since they may belong to it.
typedef struct {
    Node *source, *state; // `state` is NULL before the first item
    Nodes *statements, stores;
} Unpacking;

static void store_item(Lowering *l, Unpacking *u, Node *target, Node *item)
{
    if (is_underscore(target))
        return;
    if (is_variable(target))
        add(l, u->statements, NODE(l, S_ASSIGN, target, item));
    else
        add(l, &u->stores, NODE(l, S_ASSIGN, target, evaluate_once(l, u->statements, item)));
}

// `first` is the slurping target; the others after it take the last items.
static void assign_rest(Lowering *l, Unpacking *u, Node **first, int after)
{
    Nodes args = {0};
    add(l, &args, u->source);
    if (after)
        add(l, &args, int_node(l, after));
    if (u->state)
        add(l, &args, u->state);
    Node *rest = call_node(l, base_global(l, after ? "split_rest" : "rest"), args.items, args.count);
    if (has_splat(first + 1, after))
        fail(l, "multiple \"...\" on lhs of assignment");
    if (after) {
        Node *parts = evaluate_once(l, u->statements, rest);
        store_item(l, u, first[0]->args[0], field_of(l, parts, 1));
        store_item(l, u, node_new(l, S_TUPLE, first + 1, after), field_of(l, parts, 2));
    } else {
        store_item(l, u, first[0]->args[0], rest);
    }
}

static void assign_items(Lowering *l, Nodes *statements, Node *targets, Node *source)
{
    Unpacking u = {.source = source, .statements = statements};
    for (int i = 0; i < targets->count; i++) {
        if (targets->args[i]->kind == S_SPLAT) {
            assign_rest(l, &u, targets->args + i, targets->count - i - 1);
            break;
        }
        Node *args[] = {source, int_node(l, i + 1), u.state};
        Node *step =
            evaluate_once(l, statements, call_node(l, base_global(l, "indexed_iterate"), args, u.state ? 3 : 2));
        store_item(l, &u, targets->args[i], field_of(l, step, 1));
        u.state = field_of(l, step, 2);
    }
    add_all(l, statements, u.stores.items, u.stores.count);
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

// Julia stores a literal or a name into a variable at once, if the rest of the statement doesn't seem to care.
// So `a[i], i = x, 2` changes `a[2]`.
static bool is_stored_at_once(Lowering *l, const Node *targets, const Node *values, int at)
{
    const Node *target = targets->args[at], *value = values->args[at];
    if (target->kind != N_NAME || (value->kind != N_NAME && value->kind != N_CONSTANT))
        return false;
    return !any_mentions(l, values->args + at + 1, values->count - at - 1, target->name) &&
           !(value->kind == N_NAME && mentions(l, targets, value->name));
}

static Node *assign_pairwise(Lowering *l, Node *targets, Node *tuple)
{
    Nodes statements = {0}, values = {0}, stores = {0};
    for (int i = 0; i < tuple->count; i++) {
        Node *value = evaluate_once(l, &statements, tuple->args[i]);
        add(l, &values, value);
        add(l, is_stored_at_once(l, targets, tuple, i) ? &statements : &stores,
            NODE(l, S_ASSIGN, targets->args[i], value));
    }
    add_all(l, &statements, stores.items, stores.count);
    return block_ending(l, &statements, tuple_node(l, values.items, values.count));
}

Node *destructure(Lowering *l, Node *targets, Node *value)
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

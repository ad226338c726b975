// ccall.c: ccall(target, R, (A, B...), args...), as conversions around Core.foreign_call.
#include "lower/rules.h"

static bool is_convention(const Node *node)
{
    return is_named(node, "cdecl") || is_named(node, "stdcall") || is_named(node, "fastcall") ||
           is_named(node, "thiscall");
}

// One type for each argument: a last `T...` stands for all the variadic ones.
static Nodes argument_types(Lowering *l, Nodes *statements, Node *declared, int fixed_count, int count)
{
    Nodes types = {0};
    for (int i = 0; i < fixed_count; i++)
        add(l, &types, evaluate_once(l, statements, declared->args[i]));
    if (count > fixed_count) {
        Node *variadic = evaluate_once(l, statements, declared->args[fixed_count]->args[0]);
        while (types.count < count)
            add(l, &types, variadic);
    }
    return types;
}

static Node *foreign_call(Lowering *l, Node *target, Node *result_type, Node *declared, Node **args, int count)
{
    bool is_variadic = declared->count && declared->args[declared->count - 1]->kind == S_SPLAT;
    int fixed_count = declared->count - is_variadic;
    if (count < fixed_count || (count > fixed_count && !is_variadic))
        return fail(l, "ccall has %d argument types for %d arguments", fixed_count, count);
    if (has_splat(args, count) || has_splat(declared->args, fixed_count))
        return fail(l, "the arguments of ccall cannot be splatted");

    Nodes statements = {0}, owners = {0}, tuple_type = {0}, call = {0};
    Nodes types = argument_types(l, &statements, declared, fixed_count, count);
    add(l, &tuple_type, core_global(l, "Tuple"));
    add_all(l, &tuple_type, types.items, count);
    Node *signature = call_node(l, core_global(l, "apply_type"), tuple_type.items, tuple_type.count);
    add_all(l, &call, LIST(result_type, target, signature, int_node(l, fixed_count)));
    for (int i = 0; i < count; i++) {
        add(l, &owners, evaluate_once(l, &statements, BASE(l, "cconvert", types.items[i], args[i])));
        add(l, &call, BASE(l, "unsafe_convert", types.items[i], owners.items[i]));
    }
    Node *result = evaluate_once(l, &statements, call_node(l, core_global(l, "foreign_call"), call.items, call.count));
    if (count)
        add(l, &statements, call_node(l, core_global(l, "keep_alive"), owners.items, count));
    return block_ending(l, &statements, result);
}

Node *rewrite_ccall(Lowering *l, Node *node)
{
    int at = node->count > 2 && is_convention(node->args[2]) ? 3 : 2;
    if (node->count < at + 2)
        return fail(l, "too few arguments to ccall");
    if (node->args[at + 1]->kind != S_TUPLE)
        return fail(l, "ccall argument types must be a tuple; try \"(T,)\"");
    return foreign_call(l, node->args[1], node->args[at], node->args[at + 1], node->args + at + 2,
                        node->count - at - 2);
}

// build_call.c: follows the plan that inference made for a call.
#include "opt/activation.h"

enum { MAX_NODES = 2000000 };

static Node *build_dynamic(Builder *b, const Call *call, Node **args, const char *why)
{
    Node *node = add_node(b, OP_CALL, b->cx->types.Any, args, call->count);
    node->why = why;
    return node;
}

static Node *build_method(Builder *b, const Call *call, Node **args, bool inbounds)
{
    Spec *spec = call->spec;
    bool has_room = b->graph->node_count < MAX_NODES && stack_has_room(b->cx);
    if (spec_is_inlined(spec) && has_room)
        return build_inline(b, spec, args, inbounds, current_site(b));
    if (b->graph->side != SIDE_HOST && (spec->obstacle || !has_room))
        return build_dynamic(b, call, args, spec->obstacle ? spec->obstacle : "the kernel has grown too large");
    bool lacks_result = b->graph->side != SIDE_HOST && call->result == b->facts->never;
    Node *node = add_node(b, OP_INVOKE, lacks_result ? b->cx->types.Nothing : call->result->type, args, call->count);
    if (b->graph->side == SIDE_HOST) {
        node->instance = spec->instance;
    } else {
        node->callee = map_get(b->callees, spec);
        node->callee = node->callee ? node->callee : build_function(b->in, b->graph->arena, spec, b->callees);
    }
    return node;
}

static Node *build_split(Builder *b, const Call *call, Node **args, bool inbounds)
{
    const Fact *whole = call->args[call->split];
    Paths paths = {0};
    for (int i = 0; b->block && i < whole->count; i++) {
        Block *rest = i + 1 < whole->count ? branch_on(b, is_member(b, args[call->split], whole->parts[i])) : NULL;
        Node **copy = arena_copy(&b->scratch, args, (size_t)call->count * sizeof(Node *));
        Node *result = b->block ? build_call(b, call->cases[i], copy, inbounds, true) : NULL;
        if (result)
            path_add(b, &paths, &result, 1);
        b->block = rest;
    }
    return paths_join_one(b, &paths, call->result);
}

static Node *build_spread(Builder *b, const Call *call, Node **args, bool inbounds)
{
    Node **items = ARENA_ARRAY(&b->scratch, Node *, call->cases[0]->count);
    int count = 0;
    for (int i = 1; i < call->count; i++) {
        bool is_whole = i == 1 || args[i]->type->scalar;
        for (int k = 0; k < (is_whole ? 1 : args[i]->type->field_count); k++)
            items[count++] = is_whole ? args[i] : field_of(b, args[i], k);
    }
    return build_call(b, call->cases[0], items, inbounds, false);
}

// In a kernel, a member of a union that has no method is an error only if it turns up.
static Node *build_failure(Builder *b, const Call *call, Node **args, bool is_case)
{
    if (b->graph->side == SIDE_HOST || !is_case)
        return build_dynamic(b, call, args, NULL);
    Node *world = node_constant(b->graph, (Value){.type = b->cx->types.UInt64, .bits = LAST_WORLD});
    throw_struct(b, "MethodError", (Node *[]){args[0], pack_tuple(b, args + 1, call->count - 1), world}, 3);
    return NULL;
}

static Node *follow_plan(Builder *b, const Call *call, Node **args, bool inbounds, bool is_case)
{
    switch (call->kind) {
    case CALL_FOLDED: return node_constant(b->graph, call->result->value);
    case CALL_THROWS:
        return add_node(b, OP_THROW, b->cx->types.Nothing, (Node *[]){node_constant(b->graph, call->exception->value)},
                        1);
    case CALL_BUILTIN: return build_builtin(b, call, args);
    case CALL_METHOD: return build_method(b, call, args, inbounds);
    case CALL_SPLIT: return build_split(b, call, args, inbounds);
    case CALL_SPREAD: return build_spread(b, call, args, inbounds);
    case CALL_LISTED:
        args[0] = node_constant(b->graph, call->cases[0]->args[0]->value);
        return build_call(b, call->cases[0], args, inbounds, false);
    case CALL_INVOKE: args[2] = args[1]; return build_call(b, call->cases[0], args + 2, inbounds, false);
    case CALL_FAILS: return build_failure(b, call, args, is_case);
    default: return build_dynamic(b, call, args, call->why);
    }
}

// May overwrite `args`.
Node *build_call(Builder *b, const Call *call, Node **args, bool inbounds, bool is_case)
{
    for (int i = 0; call->kind != CALL_FOLDED && i < call->count; i++)
        if (args[i]->op != OP_CONSTANT || args[i]->type != call->args[i]->type)
            args[i] = narrow(b, args[i], call->args[i]);
    Node *result = follow_plan(b, call, args, inbounds, is_case);
    if (result && call->result == b->facts->never &&
        (result->op == OP_CALL || result->op == OP_BUILTIN ||
         (result->op == OP_INVOKE && (b->graph->side != SIDE_HOST || !result->instance->invoked_as))))
        result->flags |= NODE_NEVER_RETURNS;
    if (b->block && (!result || call->result == b->facts->never))
        end_block(b, OP_UNREACHABLE, NULL);
    return !b->block ? NULL : result->op == OP_CONSTANT ? result : narrow(b, result, call->result);
}

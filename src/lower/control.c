// control.c: rules for conditions, loops, `let`, `try` and `return`.
#include "lower/rules.h"

// The node itself if it is not a block.
static Nodes block_items(Lowering *l, Node *node)
{
    Nodes items = {0};
    if (node->kind == N_BLOCK)
        add_all(l, &items, node->args, node->count);
    else
        add(l, &items, node);
    return items;
}

static Node *soft_scope(Lowering *l, Node *body)
{
    return node_flagged(NODE(l, N_SCOPE, body), NODE_SOFT);
}

// Both arms of `if @generated` must mean the same, so the ordinary one will do.
Node *rewrite_if(Lowering *l, Node *node)
{
    Node *otherwise = node->count == 3 ? node->args[2] : nothing_node(l);
    if (node->args[0]->kind == S_GENERATED)
        return otherwise;
    return NODE(l, N_IF, node->args[0], node->args[1], otherwise);
}

Node *rewrite_logic(Lowering *l, Node *node)
{
    bool is_and = node->kind == S_AND;
    Node *result = node->count ? node->args[node->count - 1] : bool_node(l, is_and);
    for (int i = node->count - 2; i >= 0; i--) {
        Node *decided = bool_node(l, !is_and);
        result = NODE(l, N_IF, node->args[i], is_and ? result : decided, is_and ? decided : result);
    }
    return result;
}

Node *rewrite_return(Lowering *l, Node *node)
{
    Node *value = node->count ? node->args[0] : nothing_node(l);
    return NODE(l, N_RETURN, l->return_type ? converted(l, l->return_type, value) : value);
}

Node *rewrite_while(Lowering *l, Node *node)
{
    return NODE(l, N_LOOP, node->args[0], soft_scope(l, node->args[1]), nothing_node(l));
}

static Node *loop_source(Lowering *l, Node *source)
{
    if (source->kind == S_CALL && source->count == 4 && is_named(source->args[0], ":"))
        return call_node(l, base_global(l, "loop_range"), source->args, source->count);
    return source;
}

static void require_locals(Lowering *l, Nodes *statements, Node *target)
{
    Nodes names = {0};
    target_names(l, &names, target);
    vec_each(name, &names)
        add(l, statements, NODE(l, N_REQUIRE_LOCAL, name));
}

// The protocol is in docs/primitives.md.
static Node *for_loop(Lowering *l, Node *iteration, Node *body, bool is_inner)
{
    Nodes before = {0}, inside = {0};
    Node *target = iteration->args[0], *state = temporary(l);
    Node *source = evaluate_once(l, &before, loop_source(l, iteration->args[1]));
    add(l, &before, NODE(l, N_DEFINE, state, BASE(l, "loop_start", source)));
    if (target->kind == S_OUTER) {
        target = target->args[0];
        require_locals(l, &before, target);
    } else {
        declare_locals(l, &inside, target);
    }
    add(l, &inside, NODE(l, S_ASSIGN, target, BASE(l, "loop_item", source, state)));
    Node *more = BASE(l, "loop_more", source, state);
    Node *step = NODE(l, N_ASSIGN, state, BASE(l, "loop_next", source, state));
    Node *loop = NODE(l, N_LOOP, more, soft_scope(l, block_ending(l, &inside, body)), step);
    return block_ending(l, &before, node_flagged(loop, is_inner ? NODE_INNER : 0));
}

Node *rewrite_for(Lowering *l, Node *node)
{
    Nodes iterations = block_items(l, node->args[0]);
    Node *body = node->args[1];
    vec_each(iteration, &iterations) {
        if (iteration->kind != S_ASSIGN || defines_method(iteration->args[0]))
            return fail(l, "invalid iteration specification");
        if (iteration_at < iterations.count - 1)
            body = with_own_copies(l, iteration->args[0], body);
    }
    for (int i = iterations.count - 1; i >= 0; i--)
        body = for_loop(l, iterations.items[i], body, i > 0);
    return body;
}

static Node *defined_name(Node *signature)
{
    while (signature->kind == S_WHERE || signature->kind == S_TYPED || signature->kind == S_CALL)
        signature = signature->args[0];
    return signature;
}

static Node *let_binding(Lowering *l, Node *binding, Node *body)
{
    Nodes outside = {0}, inside = {0};
    if (binding->kind == N_NAME || binding->kind == S_TYPED) {
        add(l, &inside, NODE(l, S_LOCAL, binding));
    } else if (binding->kind != S_ASSIGN && binding->kind != S_FUNCTION) {
        return fail(l, "invalid let syntax");
    } else if (defines_method(binding->args[0]) || binding->kind == S_FUNCTION) {
        declare_locals(l, &inside, defined_name(binding->args[0]));
        add(l, &inside, binding);
    } else if (binding->args[0]->kind == N_NAME && !is_underscore(binding->args[0])) {
        return NODE(l, N_LET, binding->args[0], binding->args[1], body);
    } else {
        declare_locals(l, &inside, binding->args[0]);
        add(l, &inside, NODE(l, S_ASSIGN, binding->args[0], evaluate_once(l, &outside, binding->args[1])));
    }
    return block_ending(l, &outside, NODE(l, N_SCOPE, block_ending(l, &inside, body)));
}

Node *rewrite_let(Lowering *l, Node *node)
{
    Nodes bindings = block_items(l, node->args[0]);
    Node *body = NODE(l, N_SCOPE, node->args[1]);
    for (int i = bindings.count - 1; i >= 0; i--)
        body = let_binding(l, bindings.items[i], body);
    return body;
}

// The parser puts `false` for a part that is absent.
static Node *try_part(const Lowering *l, Node *node, int index)
{
    if (index >= node->count)
        return NULL;
    Node *part = node->args[index];
    return part->kind == N_CONSTANT && part->value.type == l->cx->types.Bool && !part->value.bits ? NULL : part;
}

static Node *handler_scope(Lowering *l, Node *name, Node *body)
{
    Nodes statements = {0};
    if (name && name->kind != N_NAME)
        return fail(l, "the exception after \"catch\" must be given a plain name");
    if (name) {
        name = node_flagged(node_copy(l, name), NODE_CATCH_NAME);
        add(l, &statements, NODE(l, S_ASSIGN, name, node_new(l, N_CAUGHT, NULL, 0)));
    }
    return soft_scope(l, block_ending(l, &statements, body));
}

// Expr(:try, body, name, handler, finally, else)
Node *rewrite_try(Lowering *l, Node *node)
{
    Node *handler = try_part(l, node, 2), *cleanup = try_part(l, node, 3), *otherwise = try_part(l, node, 4);
    Node *result = soft_scope(l, node->args[0]);
    if (handler)
        handler = handler_scope(l, try_part(l, node, 1), handler);
    if (handler && otherwise)
        result = NODE(l, N_TRY, result, handler, soft_scope(l, otherwise));
    else if (handler)
        result = NODE(l, N_TRY, result, handler);
    return cleanup ? NODE(l, N_FINALLY, result, soft_scope(l, cleanup)) : result;
}

// Expr(:tryfinally, body, finally), which macros use because its body is no new scope
Node *rewrite_tryfinally(Lowering *l, Node *node)
{
    return NODE(l, N_FINALLY, node->args[0], node->args[1]);
}

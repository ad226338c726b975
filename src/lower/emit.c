// emit.c: values, calls and blocks.
#include "lower/emit.h"

int new_slot(Emitter *e, Symbol *name)
{
    return code_add_slot(e->l->cx, e->code, name);
}

Operand constant_operand(Emitter *e, Value value)
{
    return code_constant(e->l->cx, e->code, value);
}

Operand nothing_operand(Emitter *e)
{
    return constant_operand(e, value_nothing(e->l->cx));
}

// Gives the instruction's number, or -1 where control cannot reach.
int emit(Emitter *e, Op op, int dest, const Operand *operands, int count)
{
    if (e->is_dead)
        return -1;
    int at = code_emit(e->l->cx, e->code, op, dest, operands, count, e->l->span);
    if (op == OP_CALL && e->is_inbounds)
        e->code->instrs.items[at].flags |= INSTR_INBOUNDS;
    e->is_dead = op == OP_JUMP || op == OP_RETURN;
    return at;
}

void emit_result(Emitter *e, Op op, int dest, const Operand *operands, int count)
{
    int slot = dest == TO_CALLER ? new_slot(e, NULL) : dest;
    emit(e, op, slot, operands, count);
    if (dest == TO_CALLER)
        emit_return(e, operand_slot(slot));
}

void deliver(Emitter *e, Operand value, int dest)
{
    if (dest == TO_CALLER)
        emit_return(e, value);
    else if (dest != TO_NOWHERE)
        emit(e, OP_MOVE, dest, &value, 1);
}

Operand emit_core_call(Emitter *e, const char *name, const Operand *args, int count)
{
    Operand *operands = ARENA_ARRAY(&e->l->arena, Operand, count + 1);
    operands[0] = emit_value(e, core_global(e->l, name));
    for (int i = 0; i < count; i++)
        operands[i + 1] = args[i];
    int slot = new_slot(e, NULL);
    emit(e, OP_CALL, slot, operands, count + 1);
    return operand_slot(slot);
}

// A method is lowered before much of what it calls exists, so its callees are taken to be constants.
static bool is_stable_global(const Emitter *e, const Node *node, bool is_callee)
{
    if (node->kind != N_GLOBAL)
        return false;
    return (node->flags & NODE_STABLE) || (is_callee && e->function->outer) || constant_global(e->l->cx, node).type;
}

static bool is_leaf(const Node *node)
{
    return node->kind == N_CONSTANT || node->kind == N_LOCAL || node->kind == N_GLOBAL;
}

// These calls define things that the top-level code after them should see.
static bool changes_world(const Node *function)
{
    return is_named(function, "eval") || is_named(function, "include") || is_named(function, "include_string");
}

static bool may_be_unset(const Node *node)
{
    return node->kind == N_LOCAL && node->variable->may_be_unset;
}

// An operand is read when the call runs, so it is copied first if a later argument may change it, or reading may throw.
static void emit_call(Emitter *e, Node *node, int dest)
{
    int last_effect = -1, last_assignment = -1;
    for (int i = 0; i < node->count; i++) {
        last_effect = is_leaf(node->args[i]) ? last_effect : i;
        last_assignment = node->args[i]->flags & NODE_ASSIGNS ? i : last_assignment;
    }
    Operand *operands = ARENA_ARRAY(&e->l->arena, Operand, node->count);
    for (int i = 0; i < node->count; i++) {
        Operand operand = emit_value(e, node->args[i]);
        bool is_named_slot = operand.kind == OPERAND_SLOT && e->code->slot_names.items[operand.index];
        bool may_change = operand.kind == OPERAND_GLOBAL
                              ? i < last_effect && !is_stable_global(e, node->args[i], i == 0)
                              : is_named_slot && i < (may_be_unset(node->args[i]) ? last_effect : last_assignment);
        operands[i] = may_change ? operand_slot(new_slot(e, NULL)) : operand;
        if (may_change)
            deliver(e, operand, operands[i].index);
    }
    emit_result(e, OP_CALL, dest, operands, node->count);
    if (!e->function->outer && changes_world(node->args[0]))
        emit(e, OP_LATEST_WORLD, NO_SLOT, NULL, 0);
}

// Returns the last statement, which is still to be emitted.
static Node *emit_leading_statements(Emitter *e, Node *block)
{
    for (int i = 0; i < block->count - 1; i++) {
        emit_to(e, block->args[i], TO_NOWHERE);
        if (!e->function->outer && !e->loop && block->args[i]->kind == N_CALL)
            emit(e, OP_LATEST_WORLD, NO_SLOT, NULL, 0);
    }
    return block->count ? block->args[block->count - 1] : nothing_node(e->l);
}

Operand emit_value(Emitter *e, Node *node)
{
    if (must_stop(e->l))
        return nothing_operand(e);
    switch (node->kind) {
    case N_CONSTANT: return constant_operand(e, node->value);
    case N_GLOBAL: return code_global(e->l->cx, e->code, node->module, node->name);
    case N_LOCAL: return emit_read(e, node->variable);
    case N_CAUGHT: return operand_slot(e->caught);
    case N_SELF_TYPE: return emit_self_type(e);
    case N_BLOCK: return emit_value(e, emit_leading_statements(e, node));
    default: break;
    }
    int slot = new_slot(e, NULL);
    emit_to(e, node, slot);
    return operand_slot(slot);
}

// Reading a variable is an error if it has no value, even when nothing wants the value.
static void emit_leaf(Emitter *e, Node *node, int dest)
{
    bool may_throw =
        node->kind == N_GLOBAL || may_be_unset(node) || (node->kind == N_LOCAL && node->variable->is_static);
    if (dest != TO_NOWHERE || may_throw)
        deliver(e, emit_value(e, node), dest == TO_NOWHERE ? new_slot(e, NULL) : dest);
}

static void emit_inbounds(Emitter *e, Node *node, int dest)
{
    bool outer = e->is_inbounds;
    e->is_inbounds = true;
    emit_to(e, node->args[0], dest);
    e->is_inbounds = outer;
}

static void emit_here(Emitter *e, Node *node, int dest)
{
    switch (node->kind) {
    case N_CONSTANT:
    case N_GLOBAL:
    case N_LOCAL:
    case N_CAUGHT:
    case N_SELF_TYPE: emit_leaf(e, node, dest); break;
    case N_BLOCK: emit_to(e, emit_leading_statements(e, node), dest); break;
    case N_CALL: emit_call(e, node, dest); break;
    case N_DEFINE:
    case N_ASSIGN: emit_assignment(e, node, dest); break;
    case N_IS_DEFINED: emit_is_defined(e, node->args[0], dest); break;
    case N_FUNCTION: emit_function(e, node, dest); break;
    case N_INBOUNDS: emit_inbounds(e, node, dest); break;
    case N_BOUNDSCHECK: emit_result(e, OP_BOUNDSCHECK, dest, NULL, 0); break;
    case N_SCOPE:
        emit_scope_entry(e, node->scope);
        emit_to(e, node->args[0], dest);
        break;
    case N_LATEST_WORLD:
        if (!e->function->outer)
            emit(e, OP_LATEST_WORLD, NO_SLOT, NULL, 0);
        deliver(e, nothing_operand(e), dest);
        break;
    default: emit_control(e, node, dest);
    }
}

void emit_to(Emitter *e, Node *node, int dest)
{
    if (must_stop(e->l))
        return;
    Span outer = e->l->span;
    e->l->span = node->span;
    emit_here(e, node, dest);
    e->l->span = outer;
}

void emit_body(Emitter *e, Node *body)
{
    emit_scope_entry(e, e->function->scope);
    emit_to(e, body, TO_CALLER);
    check_gotos(e);
    if (!e->l->failed)
        code_finish(e->l->cx, e->code);
    map_free(&e->places);
    map_free(&e->labels);
}

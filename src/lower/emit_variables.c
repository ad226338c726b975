// emit_variables.c: where variables live, and how they are read and written.
#include "lower/emit.h"

void set_place(Emitter *e, const Variable *variable, Operand place)
{
    map_put(&e->places, variable, arena_copy(&e->l->arena, &place, sizeof place));
}

Operand place_of(Emitter *e, const Variable *variable)
{
    const Operand *place = map_get(&e->places, variable);
    if (place)
        return *place;
    Operand slot = operand_slot(new_slot(e, variable->name));
    set_place(e, variable, slot);
    return slot;
}

static void emit_new_box(Emitter *e, const Variable *variable)
{
    Operand operands[] = {emit_value(e, core_global(e->l, "new")), emit_value(e, core_global(e->l, "Box")), {0}};
    if (variable->is_argument)
        operands[2] = place_of(e, variable);
    int slot = new_slot(e, variable->name);
    emit(e, OP_CALL, slot, operands, variable->is_argument ? 3 : 2);
    set_place(e, variable, operand_slot(slot));
}

// A scope that is entered again has fresh variables.
void emit_scope_entry(Emitter *e, const Scope *scope)
{
    bool may_repeat = scope != e->function->scope && (e->loop || e->function->has_labels);
    vec_each(variable, &scope->variables) {
        if (variable->is_boxed)
            emit_new_box(e, variable);
        else if (variable->may_be_unset && may_repeat)
            emit(e, OP_UNSET, place_of(e, variable).index, NULL, 0);
    }
}

static Operand first_field(Emitter *e)
{
    return constant_operand(e, value_int(e->l->cx, 1));
}

static void emit_box_check(Emitter *e, const Variable *variable, Operand box)
{
    Lowering *l = e->l;
    Label unset = label_new(e), done = label_new(e);
    emit_jump_unless(e, emit_core_call(e, "isdefined", OPERANDS(box, first_field(e))), &unset);
    emit_jump(e, &done);
    place_label(e, &unset);
    Node *scope = symbol_node(l, symbol_of(l->cx, "local"));
    emit_to(e, throw_node(l, "UndefVarError", LIST(symbol_node(l, variable->name), scope)), TO_NOWHERE);
    place_label(e, &done);
}

Operand emit_read(Emitter *e, const Variable *variable)
{
    Operand place = place_of(e, variable);
    if (!variable->is_boxed)
        return place;
    if (variable->may_be_unset)
        emit_box_check(e, variable, place);
    return emit_core_call(e, "getfield", OPERANDS(place, first_field(e)));
}

void emit_write(Emitter *e, const Variable *variable, Operand value)
{
    Operand place = place_of(e, variable);
    if (variable->is_boxed)
        emit_core_call(e, "setfield!", OPERANDS(place, first_field(e), value));
    else
        deliver(e, value, place.index);
}

// A temporary that only renames a constant or an unchanging variable takes no slot.
static bool share_place(Emitter *e, const Variable *temporary, Node *value)
{
    bool is_alias = temporary->alias && !temporary->alias->is_boxed;
    bool is_constant = value->kind == N_CONSTANT ||
                       (value->kind == N_GLOBAL && e->function->outer && constant_global(e->l->cx, value).type);
    if (temporary->assignments > 1 || !(is_alias || is_constant))
        return false;
    set_place(e, temporary, emit_value(e, value));
    return true;
}

// The value of a `try` is not final until its `finally` has run, and only a call or a leaf is sure to have none.
static bool can_compute_in_place(const Variable *variable, const Node *value)
{
    return !variable->is_boxed && (!variable->name || value->kind == N_CALL || !value->count);
}

// A global is read at once, in case it is the one being assigned.
static Operand emit_settled(Emitter *e, Node *node)
{
    Operand value = emit_value(e, node);
    if (value.kind != OPERAND_GLOBAL)
        return value;
    int slot = new_slot(e, NULL);
    deliver(e, value, slot);
    return operand_slot(slot);
}

void emit_assignment(Emitter *e, Node *node, int dest)
{
    Node *target = node->args[0], *value = node->args[1];
    if (target->kind == N_GLOBAL) {
        Operand result = emit_settled(e, value);
        emit(e, OP_SET_GLOBAL, NO_SLOT, OPERANDS(emit_value(e, target), result));
        deliver(e, result, dest);
    } else if (node->kind == N_DEFINE && share_place(e, target->variable, value)) {
        deliver(e, place_of(e, target->variable), dest);
    } else if (can_compute_in_place(target->variable, value)) {
        Operand place = place_of(e, target->variable);
        emit_to(e, value, place.index);
        deliver(e, place, dest);
    } else {
        Operand result = emit_settled(e, value);
        emit_write(e, target->variable, result);
        deliver(e, result, dest);
    }
}

void emit_is_defined(Emitter *e, Node *node, int dest)
{
    if (node->kind == N_GLOBAL)
        emit_result(e, OP_IS_SET, dest, OPERANDS(emit_value(e, node)));
    else if (node->kind != N_LOCAL)
        fail(e->l, "@isdefined takes the name of a variable");
    else if (!node->variable->is_static && !node->variable->may_be_unset)
        deliver(e, constant_operand(e, value_bool(e->l->cx, true)), dest);
    else if (node->variable->is_boxed)
        deliver(e, emit_core_call(e, "isdefined", OPERANDS(place_of(e, node->variable), first_field(e))), dest);
    else
        emit_result(e, OP_IS_SET, dest, OPERANDS(place_of(e, node->variable)));
}

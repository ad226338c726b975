// emit_control.c: branches, loops, jumps and exception handlers.
//
// There is one copy of a `finally` block. Each way into it first notes its reason in a
// slot, and after the block a chain of tests carries on that way.
#include "lower/emit.h"

enum { REASON_NONE, REASON_EXCEPTION, REASON_DEPARTURE };

Label label_new(const Emitter *e)
{
    return (Label){.position = -1, .tries = e->tries};
}

static void aim(Emitter *e, int jump, Label *label)
{
    if (jump >= 0 && label->position >= 0)
        e->code->instrs.items[jump].target = label->position;
    else if (jump >= 0)
        vec_push_in(&e->l->arena, &label->jumps, jump);
}

void emit_jump(Emitter *e, Label *label)
{
    aim(e, emit(e, OP_JUMP, NO_SLOT, NULL, 0), label);
}

void emit_jump_unless(Emitter *e, Operand condition, Label *label)
{
    aim(e, emit(e, OP_BRANCH, NO_SLOT, &condition, 1), label);
}

void place_label(Emitter *e, Label *label)
{
    label->position = e->code->instrs.count;
    vec_each(jump, &label->jumps)
        e->code->instrs.items[jump].target = label->position;
    e->is_dead &= !label->jumps.count;
}

static Operand reason_operand(Emitter *e, int reason)
{
    return constant_operand(e, value_int(e->l->cx, reason));
}

// Jumps or returns, by way of each `finally` in between.
static void depart(Emitter *e, Departure departure)
{
    Try *try = e->tries;
    if (departure.target && try == departure.target->tries) {
        emit_jump(e, departure.target);
    } else if (!try) {
        emit(e, OP_RETURN, NO_SLOT, OPERANDS(operand_slot(departure.result)));
    } else if (!e->is_dead) {
        deliver(e, reason_operand(e, REASON_DEPARTURE + try->departures.count), try->reason);
        vec_push_in(&e->l->arena, &try->departures, departure);
        emit_jump(e, &try->cleanup);
    }
}

void emit_return(Emitter *e, Operand value)
{
    if (!e->tries) {
        emit(e, OP_RETURN, NO_SLOT, &value, 1);
        return;
    }
    int result = new_slot(e, symbol_of(e->l->cx, "#result"));
    deliver(e, value, result);
    depart(e, (Departure){.result = result});
}

static bool is_bool(const Emitter *e, const Node *node, bool truth)
{
    return node->kind == N_CONSTANT && node->value.type == e->l->cx->types.Bool && node->value.bits == truth;
}

static void emit_test(Emitter *e, Node *node, Label *if_false);

static void emit_nested_test(Emitter *e, Node *node, Label *if_false)
{
    Label otherwise = label_new(e), done = label_new(e);
    bool is_and = is_bool(e, node->args[2], false);
    emit_test(e, node->args[0], is_and ? if_false : &otherwise);
    emit_test(e, node->args[1], if_false);
    if (is_and)
        return;
    emit_jump(e, &done);
    place_label(e, &otherwise);
    emit_test(e, node->args[2], if_false);
    place_label(e, &done);
}

// Falls through if the condition holds.
static void emit_test(Emitter *e, Node *node, Label *if_false)
{
    if (must_stop(e->l) || is_bool(e, node, true))
        return;
    Span outer = e->l->span;
    e->l->span = node->span;
    if (is_bool(e, node, false)) {
        emit_jump(e, if_false);
    } else if (node->kind == N_IF) {
        emit_nested_test(e, node, if_false);
    } else if (node->kind == N_BLOCK && node->count) {
        for (int i = 0; i < node->count - 1; i++)
            emit_to(e, node->args[i], TO_NOWHERE);
        emit_test(e, node->args[node->count - 1], if_false);
    } else {
        emit_jump_unless(e, emit_value(e, node), if_false);
    }
    e->l->span = outer;
}

static void emit_if(Emitter *e, Node *node, int dest)
{
    Label otherwise = label_new(e), done = label_new(e);
    emit_test(e, node->args[0], &otherwise);
    emit_to(e, node->args[1], dest);
    if (dest != TO_NOWHERE || node->args[2]->kind != N_CONSTANT)
        emit_jump(e, &done);
    place_label(e, &otherwise);
    emit_to(e, node->args[2], dest);
    place_label(e, &done);
}

static void emit_loop(Emitter *e, Node *node, int dest)
{
    emit_hoisted(e, node);
    Label top = label_new(e), next = label_new(e), exit = label_new(e);
    Loop *outer = e->loop, loop = {.exit = node->flags & NODE_INNER ? outer->exit : &exit, .next = &next};
    e->loop = &loop;
    place_label(e, &top);
    emit_test(e, node->args[0], &exit);
    emit_to(e, node->args[1], TO_NOWHERE);
    place_label(e, &next);
    emit_to(e, node->args[2], TO_NOWHERE);
    emit_jump(e, &top);
    e->loop = outer;
    place_label(e, &exit);
    deliver(e, nothing_operand(e), dest);
}

static Label *named_label(Emitter *e, const Symbol *name)
{
    Label *label = map_get(&e->labels, name);
    if (!label) {
        label = ARENA_NEW(&e->l->arena, Label);
        *label = label_new(e);
        map_put(&e->labels, name, label);
    }
    if (label->tries != e->tries)
        fail(e->l, "goto into or out of a try/finally block is not permitted");
    return label;
}

static void emit_label(Emitter *e, const Symbol *name, int dest)
{
    Label *label = named_label(e, name);
    if (label->position >= 0)
        fail(e->l, "label \"%s\" defined multiple times", name->text);
    place_label(e, label);
    e->is_dead = false;
    deliver(e, nothing_operand(e), dest);
}

void check_gotos(Emitter *e)
{
    vec_each(node, &e->gotos) {
        const Label *label = map_get(&e->labels, node->args[0]->name);
        if (label->position >= 0)
            continue;
        e->l->span = node->span;
        fail(e->l, "label \"%s\" referenced but not defined", node->args[0]->name->text);
    }
}

static Region region_begin(Emitter *e)
{
    Context *cx = e->l->cx;
    Region region = {.begin = e->code->instrs.count, .slot = new_slot(e, symbol_of(cx, "#exception"))};
    new_slot(e, symbol_of(cx, "#trace"));
    return region;
}

static void handler_begin(Emitter *e, Region *region)
{
    region->handler = e->code->instrs.count;
    e->is_dead = region->begin == region->end;
}

static void handler_end(Emitter *e, Region *region)
{
    region->handler_end = e->code->instrs.count;
    if (region->begin < region->end)
        vec_push_in(&e->l->cx->arena, &e->code->regions, *region);
}

static void emit_try(Emitter *e, Node *node, int dest)
{
    Label done = label_new(e);
    Region region = region_begin(e);
    emit_to(e, node->args[0], node->count == 3 ? TO_NOWHERE : dest);
    region.end = e->code->instrs.count;
    if (node->count == 3)
        emit_to(e, node->args[2], dest);
    emit_jump(e, &done);
    handler_begin(e, &region);
    e->caught = region.slot;
    emit_to(e, node->args[1], dest);
    if (e->code->instrs.count == region.handler)
        emit(e, OP_NOP, NO_SLOT, NULL, 0);
    handler_end(e, &region);
    place_label(e, &done);
}

static void emit_resumptions(Emitter *e, const Try *try, int exception)
{
    for (int reason = REASON_EXCEPTION; reason < REASON_DEPARTURE + try->departures.count; reason++) {
        Label next = label_new(e);
        emit_jump_unless(e, emit_core_call(e, "===", OPERANDS(operand_slot(try->reason), reason_operand(e, reason))),
                         &next);
        if (reason == REASON_EXCEPTION)
            emit_core_call(e, "throw_with_trace", OPERANDS(operand_slot(exception), operand_slot(exception + 1)));
        else
            depart(e, try->departures.items[reason - REASON_DEPARTURE]);
        place_label(e, &next);
    }
}

static void emit_finally(Emitter *e, Node *node, int dest)
{
    Symbol *result_name = symbol_of(e->l->cx, "#result");
    Try try = {.outer = e->tries, .cleanup = label_new(e), .reason = new_slot(e, NULL)};
    int value = dest == TO_NOWHERE ? TO_NOWHERE : new_slot(e, result_name);
    Region region = region_begin(e);
    e->tries = &try;
    emit_to(e, node->args[0], value);
    e->tries = try.outer;
    region.end = e->code->instrs.count;
    bool ends_normally = !e->is_dead;
    deliver(e, reason_operand(e, REASON_NONE), try.reason);
    emit_jump(e, &try.cleanup);
    handler_begin(e, &region);
    deliver(e, reason_operand(e, REASON_EXCEPTION), try.reason);
    handler_end(e, &region);
    place_label(e, &try.cleanup);
    emit_to(e, node->args[1], TO_NOWHERE);
    emit_resumptions(e, &try, region.slot);
    deliver(e, value != TO_NOWHERE && ends_normally ? operand_slot(value) : nothing_operand(e), dest);
}

void emit_control(Emitter *e, Node *node, int dest)
{
    switch (node->kind) {
    case N_IF: emit_if(e, node, dest); break;
    case N_LOOP: emit_loop(e, node, dest); break;
    case N_TRY: emit_try(e, node, dest); break;
    case N_FINALLY: emit_finally(e, node, dest); break;
    case N_RETURN: emit_to(e, node->args[0], TO_CALLER); break;
    case N_LABEL: emit_label(e, node->args[0]->name, dest); break;
    case N_GOTO:
        vec_push_in(&e->l->arena, &e->gotos, node);
        emit_jump(e, named_label(e, node->args[0]->name));
        break;
    case N_BREAK:
    case N_CONTINUE:
        if (e->loop)
            depart(e, (Departure){.target = node->kind == N_BREAK ? e->loop->exit : e->loop->next});
        else
            fail(e->l, "break or continue outside loop");
        break;
    default: fail(e->l, "misplaced \"%s\"", node_head(node));
    }
}

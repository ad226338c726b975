// build_loop.c: a hot loop on its own, which reads its variables from the VM's frame and puts back those that changed.
#include "opt/activation.h"

static bool is_written_in(const Activation *a, int first, int last, int slot)
{
    for (int at = a->flow->blocks[first].begin; at < a->flow->blocks[last].end; at++)
        if (a->code->instrs.items[at].dest == slot)
            return true;
    return false;
}

void store_slot(Builder *b, Activation *a, int slot, Node *value)
{
    Node *owner = node_constant(b->graph, value_nothing(b->cx));
    add_node(b, OP_STORE, b->cx->types.Nothing, (Node *[]){owner, a->frame, constant_int(b, slot), value}, 4);
}

// A `catch` round the loop may look at such a variable at any moment.
bool is_seen_by_handler(const Activation *a, int slot)
{
    return flow_is_live(a->flow, a->flow->blocks[a->spec->first_block].handler, slot);
}

static void store_variables(Builder *b, Activation *a, const FlowBlock *block)
{
    for (int v = 0; v < block->live_count; v++)
        if (is_written_in(a, a->spec->first_block, a->spec->last_block, block->live[v]))
            store_slot(b, a, block->live[v], a->slots[block->live[v]]);
}

void leave_loop(Builder *b, Activation *a, int block)
{
    store_variables(b, a, &a->flow->blocks[block]);
    end_block(b, OP_RETURN, constant_int(b, a->flow->blocks[block].begin));
}

static bool is_read_in(const Code *code, int begin, int end, int slot)
{
    for (const Instr *instr = code->instrs.items + begin; instr < code->instrs.items + end; instr++)
        for (const Operand *operand = instr_operands(code, instr); operand < instr_operands(code, instr) + instr->count;
             operand++)
            if (operand->kind == OPERAND_SLOT && (int)operand->index == slot)
                return true;
    return false;
}

// Puts back what the VM needs to go on at the current instruction.
static void store_state(Builder *b, Activation *a)
{
    const Flow *flow = a->flow;
    const FlowBlock *block = &flow->blocks[flow->block_at[a->at]];
    store_variables(b, a, block);
    for (int at = block->begin; at < a->at; at++) {
        int slot = a->code->instrs.items[at].dest;
        if (slot == NO_SLOT || flow_is_live(flow, flow->block_at[a->at], slot))
            continue;
        if (is_read_in(a->code, a->at, block->end, slot) || flow_is_live(flow, block->next, slot) ||
            flow_is_live(flow, block->target, slot))
            store_slot(b, a, slot, a->slots[slot]);
    }
}

// If the guess is wrong, the VM takes over. `at` is negative before the loop has taken anything from the frame.
Node *guessed_global(Builder *b, Activation *a, Binding *binding, const Fact *guess)
{
    Node *value = global_value(b, binding);
    Block *is_wrong = branch_on(b, is_member(b, value, guess)), *is_right = b->block;
    if ((b->block = is_wrong)) {
        if (a->at >= 0)
            store_state(b, a);
        end_block(b, OP_RETURN, constant_int(b, a->at >= 0 ? a->at : a->flow->blocks[a->spec->first_block].begin));
    }
    b->block = is_right;
    return narrow(b, value, guess);
}

void return_from_loop(Builder *b, Activation *a, const Instr *instr)
{
    Operand operand = instr_operands(a->code, instr)[0];
    if (operand.kind == OPERAND_SLOT)
        store_slot(b, a, operand.index, a->slots[operand.index]);
    end_block(b, OP_RETURN, constant_int(b, instr - a->code->instrs.items));
}

Graph *build_loop(Inference *in, Arena *arena, Spec *spec)
{
    Context *cx = in->cx;
    Builder b = builder_new(in, arena, spec, NULL);
    b.graph->arg_count = 1;
    b.graph->result = cx->types.Int64;
    Activation a = activate(&b, spec);
    a.frame = add_parameter(&b, 0, 0, type_apply1(cx, cx->types.Ptr, cx->types.Any));
    // These tests make those inside the loop redundant, for each global that it can't change.
    a.at = -1;
    vec_each(guess, &in->guesses)
        guessed_global(&b, &a, guess.variable, fact_of_type(b.facts, guess.type));
    Node *owner = node_constant(b.graph, value_nothing(cx));
    for (int v = 0; v < spec->count; v++) {
        int slot = a.flow->blocks[spec->first_block].live[v];
        if (spec->args[v] == b.facts->unset)
            continue;
        a.slots[slot] =
            narrow(&b, add_node(&b, OP_LOAD, cx->types.Any, (Node *[]){owner, a.frame, constant_int(&b, slot)}, 3),
                   spec->args[v]);
        // The frame must not keep an array alive that the loop has replaced.
        if (!spec->args[v]->type->is_bits && is_written_in(&a, spec->first_block, spec->last_block, slot) &&
            !is_seen_by_handler(&a, slot))
            store_slot(&b, &a, slot, unset_constant(&b));
    }
    return builder_finish(&b, build_body(&b, &a));
}

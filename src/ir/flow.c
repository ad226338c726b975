#include "ir/flow.h"

const Region *code_region(const Code *code, int at)
{
    for (int i = 0; i < code->regions.count; i++)
        if (code->regions.items[i].begin <= at && at < code->regions.items[i].end)
            return &code->regions.items[i];
    return NULL;
}

static bool jumps(const Instr *instr)
{
    return instr->op == OP_JUMP || instr->op == OP_BRANCH;
}

static bool falls_through(const Instr *instr)
{
    return instr->op != OP_JUMP && instr->op != OP_RETURN && instr->op != OP_UNREACHABLE;
}

static void number_blocks(Arena *arena, Flow *flow, const Code *code)
{
    int count = code->instrs.count;
    int *starts = flow->block_at = ARENA_ARRAY(arena, int, count + 1);
    for (int i = 0; i < count; i++) {
        const Instr *instr = &code->instrs.items[i];
        if (jumps(instr))
            starts[instr->target] = 1;
        if (jumps(instr) || !falls_through(instr))
            starts[i + 1] = 1;
    }
    vec_each(region, &code->regions)
        starts[region.begin] = starts[region.end] = starts[region.handler] = 1;
    starts[0] = 1;
    for (int i = 0; i < count; i++) {
        flow->block_count += starts[i];
        flow->block_at[i] = flow->block_count - 1;
    }
    flow->block_at[count] = NO_BLOCK;
    flow->blocks = ARENA_ARRAY(arena, FlowBlock, flow->block_count);
    for (int i = count - 1; i >= 0; i--) {
        FlowBlock *block = &flow->blocks[flow->block_at[i]];
        block->begin = i;
        block->end = MAX_OF(block->end, i + 1);
        block->loop_end = NO_BLOCK;
    }
}

static void link_blocks(Flow *flow, const Code *code)
{
    flow->blocks[0].pred_count = 1;
    for (int b = 0; b < flow->block_count; b++) {
        FlowBlock *block = &flow->blocks[b];
        const Instr *last = &code->instrs.items[block->end - 1];
        const Region *region = code_region(code, block->begin);
        block->next = falls_through(last) ? flow->block_at[block->end] : NO_BLOCK;
        block->target = jumps(last) ? flow->block_at[last->target] : NO_BLOCK;
        block->handler = region ? flow->block_at[region->handler] : NO_BLOCK;
        if (block->next != NO_BLOCK)
            flow->blocks[block->next].pred_count++;
        if (block->target == NO_BLOCK)
            continue;
        flow->blocks[block->target].pred_count++;
        if (block->target <= b) {
            flow->blocks[block->target].loop_end = b;
            flow->has_loop = true;
        }
    }
}

// Loops that overlap are made to nest, by stretching the first over the second.
static void nest_loops(Flow *flow)
{
    for (int header = flow->block_count - 1; header >= 0; header--) {
        int *end = &flow->blocks[header].loop_end;
        for (int b = header + 1; b <= *end; b++)
            *end = MAX_OF(*end, flow->blocks[b].loop_end);
    }
    for (int b = 0; b < flow->block_count; b++)
        for (int header = b + 1; header < flow->blocks[b].target; header++)
            flow->is_irregular |= flow->blocks[header].loop_end >= flow->blocks[b].target;
}

static void find_variables(Arena *arena, Flow *flow, const Code *code)
{
    int slots = code->slot_names.count;
    int *written_in = ARENA_ARRAY(arena, int, slots); // 1 + the latest block that did
    flow->variable_of = memset(ARENA_ARRAY(arena, int, slots), -1, (size_t)slots * sizeof(int));
    flow->slot_of = ARENA_ARRAY(arena, int, slots);
    for (int i = 0; i < code->instrs.count; i++) {
        const Instr *instr = &code->instrs.items[i];
        for (int k = 0; k < instr->count; k++) {
            Operand operand = instr_operands(code, instr)[k];
            if (operand.kind == OPERAND_SLOT && written_in[operand.index] != flow->block_at[i] + 1 &&
                flow->variable_of[operand.index] < 0) {
                flow->variable_of[operand.index] = flow->variable_count;
                flow->slot_of[flow->variable_count++] = operand.index;
            }
        }
        if (instr->dest != NO_SLOT)
            written_in[instr->dest] = flow->block_at[i] + 1;
    }
}

// Starts each block's live set with what it reads first, and returns what it writes.
static Bits *scan_blocks(Arena *arena, Flow *flow, const Code *code)
{
    Bits *written = ARENA_ARRAY(arena, Bits, flow->block_count);
    for (int b = 0; b < flow->block_count; b++) {
        FlowBlock *block = &flow->blocks[b];
        block->live = bits_new(arena, flow->variable_count);
        written[b] = bits_new(arena, flow->variable_count);
        for (const Instr *instr = code->instrs.items + block->begin; instr < code->instrs.items + block->end; instr++) {
            for (int k = 0; k < instr->count; k++) {
                Operand operand = instr_operands(code, instr)[k];
                int variable = operand.kind == OPERAND_SLOT ? flow->variable_of[operand.index] : -1;
                if (variable >= 0 && !bits_has(written[b], variable))
                    bits_add(block->live, variable);
            }
            if (instr->dest != NO_SLOT && flow->variable_of[instr->dest] >= 0)
                bits_add(written[b], flow->variable_of[instr->dest]);
        }
    }
    return written;
}

static bool inherit(const Flow *flow, FlowBlock *block, int successor, const uint64_t *except)
{
    return successor != NO_BLOCK && bits_merge(block->live, flow->blocks[successor].live, except, flow->variable_count);
}

Flow *flow_new(Arena *arena, const Code *code)
{
    Flow *flow = ARENA_NEW(arena, Flow);
    number_blocks(arena, flow, code);
    link_blocks(flow, code);
    if (flow->has_loop)
        nest_loops(flow);
    find_variables(arena, flow, code);
    Bits *written = scan_blocks(arena, flow, code);
    for (bool changed = true; changed;) {
        changed = false;
        for (int b = flow->block_count - 1; b >= 0; b--) {
            FlowBlock *block = &flow->blocks[b];
            changed |= inherit(flow, block, block->next, written[b]);
            changed |= inherit(flow, block, block->target, written[b]);
            changed |= inherit(flow, block, block->handler, NULL);
        }
    }
    return flow;
}

const Flow *code_flow(Context *cx, Code *code)
{
    if (!code->flow)
        code->flow = flow_new(&cx->arena, code);
    return code->flow;
}

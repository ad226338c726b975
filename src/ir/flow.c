// flow.c: finding the blocks, loops and variables of a Code.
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
}

static void find_irregular_jumps(Flow *flow)
{
    VEC(int) open = {0};
    int *innermost = mem_alloc((size_t)flow->block_count * sizeof(int)); // by block: the header of the loop round it
    for (int b = 0; b < flow->block_count; b++) {
        while (open.count && flow->blocks[vec_last(&open)].loop_end < b)
            open.count--;
        innermost[b] = open.count ? vec_last(&open) : NO_BLOCK;
        if (flow->blocks[b].loop_end != NO_BLOCK)
            vec_push(&open, b);
    }
    for (int b = 0; b < flow->block_count; b++)
        flow->is_irregular |= flow->blocks[b].target > b && innermost[flow->blocks[b].target] > b;
    free(innermost);
    vec_free(&open);
}

// The slots that are live into one block, as they are found.
typedef struct {
    int *slots, count;
    int *settled_in; // by slot: the latest search that listed it, or saw it written
    int search;
} Search;

static void note_read(Search *s, int slot)
{
    if (s->settled_in[slot] != s->search)
        s->slots[s->count++] = slot;
    s->settled_in[slot] = s->search;
}

static void inherit(Search *s, const Flow *flow, int successor)
{
    for (int v = 0; successor != NO_BLOCK && v < flow->blocks[successor].live_count; v++)
        note_read(s, flow->blocks[successor].live[v]);
}

// The handler comes first, since it may be reached before anything is written.
static void search_block(Search *s, const Flow *flow, const Code *code, const FlowBlock *block)
{
    s->search++;
    s->count = 0;
    inherit(s, flow, block->handler);
    for (const Instr *instr = code->instrs.items + block->begin; instr < code->instrs.items + block->end; instr++) {
        const Operand *operands = instr_operands(code, instr);
        for (int k = 0; k < instr->count; k++)
            if (operands[k].kind == OPERAND_SLOT)
                note_read(s, operands[k].index);
        if (instr->dest != NO_SLOT)
            s->settled_in[instr->dest] = s->search;
    }
    inherit(s, flow, block->next);
    inherit(s, flow, block->target);
}

// Lists, unlike bit sets, cost a long method only what is live in each block.
static void find_live_slots(Arena *arena, Flow *flow, const Code *code)
{
    int *room = mem_alloc(2 * (size_t)code->slot_names.count * sizeof(int));
    Search s = {.slots = room, .settled_in = room + code->slot_names.count};
    for (bool is_due = true; is_due;) {
        is_due = false;
        for (int b = flow->block_count - 1; b >= 0; b--) {
            FlowBlock *block = &flow->blocks[b];
            search_block(&s, flow, code, block);
            if (s.count == block->live_count)
                continue;
            block->live = arena_copy(arena, s.slots, (size_t)s.count * sizeof(int));
            block->live_count = s.count;
            is_due |= block->loop_end != NO_BLOCK || code->regions.count;
        }
    }
    free(room);
}

Flow *flow_new(Arena *arena, const Code *code)
{
    Flow *flow = ARENA_NEW(arena, Flow);
    number_blocks(arena, flow, code);
    link_blocks(flow, code);
    if (flow->has_loop) {
        nest_loops(flow);
        find_irregular_jumps(flow);
    }
    find_live_slots(arena, flow, code);
    return flow;
}

bool flow_is_live(const Flow *flow, int block, int slot)
{
    for (int v = 0; block != NO_BLOCK && v < flow->blocks[block].live_count; v++)
        if (flow->blocks[block].live[v] == slot)
            return true;
    return false;
}

const Flow *code_flow(Context *cx, Code *code)
{
    if (!code->flow)
        code->flow = flow_new(&cx->arena, code);
    return code->flow;
}

// code.c: building Code, and printing it.
#include "ir/flow.h"

Code *code_new(Context *cx, Symbol *name, Module *module, Span span)
{
    Code *code = ARENA_NEW(&cx->arena, Code);
    *code = (Code){.name = name, .module = module, .span = span};
    return code;
}

#define COPY_VEC(cx, vec)                                                                                              \
    ((vec).items = arena_copy(&(cx)->arena, (vec).items, (size_t)(vec).count * sizeof *(vec).items),                   \
     (vec).capacity = (vec).count)

Code *code_copy(Context *cx, const Code *code)
{
    Code *copy = arena_copy(&cx->arena, code, sizeof *copy);
    COPY_VEC(cx, copy->instrs);
    COPY_VEC(cx, copy->operands);
    COPY_VEC(cx, copy->globals);
    COPY_VEC(cx, copy->constants);
    copy->flow = NULL;
    return copy;
}

int code_add_slot(Context *cx, Code *code, Symbol *name)
{
    vec_push_in(&cx->arena, &code->slot_names, name);
    return code->slot_names.count - 1;
}

// Repeats are looked for among the latest entries only, so that a long literal stays linear.
enum { LOOK_BACK = 32 };

Operand code_constant(Context *cx, Code *code, Value value)
{
    int count = code->constants.count;
    for (int i = MAX_OF(0, count - LOOK_BACK); i < count; i++)
        if (code->constants.items[i].type == value.type && code->constants.items[i].bits == value.bits)
            return (Operand){.kind = OPERAND_CONSTANT, .index = (uint32_t)i};
    vec_push_in(&cx->arena, &code->constants, context_keep(cx, value));
    return (Operand){.kind = OPERAND_CONSTANT, .index = (uint32_t)count};
}

Operand code_global(Context *cx, Code *code, Module *module, Symbol *name)
{
    int count = code->globals.count;
    for (int i = MAX_OF(0, count - LOOK_BACK); i < count; i++)
        if (code->globals.items[i].module == module && code->globals.items[i].name == name)
            return (Operand){.kind = OPERAND_GLOBAL, .index = (uint32_t)i};
    vec_push_in(&cx->arena, &code->globals, (Global){module, name, NULL});
    return (Operand){.kind = OPERAND_GLOBAL, .index = (uint32_t)count};
}

int code_emit(Context *cx, Code *code, Op op, int dest, const Operand *operands, int count, Span span)
{
    Instr instr = {.op = (uint8_t)op, .dest = dest, .first = code->operands.count, .count = count, .span = span};
    for (int i = 0; i < count; i++)
        vec_push_in(&cx->arena, &code->operands, operands[i]);
    vec_push_in(&cx->arena, &code->instrs, instr);
    return code->instrs.count - 1;
}

// What needs a slot's value. Each field names, as 1 + its number, the block in whose backward walk that holds.
typedef struct {
    int later_read, handler;
} Need;

static void start_walk(const Flow *flow, Need *needs, int b)
{
    const FlowBlock *block = &flow->blocks[b];
    const int successors[] = {block->next, block->target};
    for (int i = 0; i < COUNT_OF(successors); i++)
        for (int v = 0; successors[i] != NO_BLOCK && v < flow->blocks[successors[i]].live_count; v++)
            needs[flow->blocks[successors[i]].live[v]].later_read = b + 1;
    for (int v = 0; block->handler != NO_BLOCK && v < flow->blocks[block->handler].live_count; v++)
        needs[flow->blocks[block->handler].live[v]].handler = b + 1;
}

static bool is_needed(Need need, int b)
{
    return need.later_read == b + 1 || need.handler == b + 1;
}

static void mark_block(Code *code, const Flow *flow, Need *needs, int b)
{
    start_walk(flow, needs, b);
    for (int i = flow->blocks[b].end - 1; i >= flow->blocks[b].begin; i--) {
        Instr *instr = &code->instrs.items[i];
        int dest = instr->dest;
        if (dest != NO_SLOT && !code->slot_names.items[dest]) {
            if (!is_needed(needs[dest], b) && instr->op != OP_UNSET)
                instr->dest = NO_SLOT;
            needs[dest].later_read = 0;
        }
        for (int k = instr->count - 1; k >= 0; k--) {
            Operand *operand = &instr_operands(code, instr)[k];
            if (operand->kind != OPERAND_SLOT || code->slot_names.items[operand->index])
                continue;
            operand->is_last_use = !is_needed(needs[operand->index], b);
            needs[operand->index].later_read = b + 1;
        }
    }
}

void code_finish(Context *cx, Code *code)
{
    (void)cx;
    Arena arena = {0};
    const Flow *flow = flow_new(&arena, code);
    Need *needs = ARENA_ARRAY(&arena, Need, code->slot_names.count);
    for (int b = 0; b < flow->block_count; b++)
        mark_block(code, flow, needs, b);
    arena_free(&arena);
}

static void print_slot(Text *out, const Code *code, int slot)
{
    const Symbol *name = code->slot_names.items[slot];
    text_format(out, "%s%%%d", name ? name->text : "", slot);
}

static void operand_print(Text *out, Context *cx, const Code *code, Operand operand)
{
    int index = operand.index;
    if (operand.kind == OPERAND_SLOT)
        print_slot(out, code, index);
    else if (operand.kind == OPERAND_CONSTANT)
        value_print(out, cx, code->constants.items[index]);
    else if (operand.kind == OPERAND_STATIC)
        text_add(out, index < code->static_names.count ? code->static_names.items[index]->text : "?");
    else
        text_format(out, "%s.%s", code->globals.items[index].module->name->text, code->globals.items[index].name->text);
}

void instr_print(Text *out, Context *cx, const Code *code, const Instr *instr)
{
    text_format(out, "%4d  ", (int)(instr - code->instrs.items));
    if (instr->dest != NO_SLOT) {
        print_slot(out, code, instr->dest);
        text_add(out, " = ");
    }
    text_add(out, op_table[instr->op].name);
    for (int k = 0; k < instr->count; k++) {
        text_add(out, k ? ", " : " ");
        operand_print(out, cx, code, instr_operands(code, instr)[k]);
    }
    if (instr->op == OP_JUMP || instr->op == OP_BRANCH)
        text_format(out, "%s %d", instr->op == OP_BRANCH ? " else" : "", instr->target);
    if (instr->flags & INSTR_INBOUNDS)
        text_add(out, " [inbounds]");
}

void code_print(Text *out, Context *cx, const Code *code)
{
    text_format(out, "%s(", code->name ? code->name->text : "");
    for (int i = 1; i < code->arg_count; i++) {
        text_add(out, i > 1 ? ", " : "");
        print_slot(out, code, i);
    }
    text_add(out, code->is_vararg ? "...)\n" : ")\n");
    for (int i = 0; i < code->instrs.count; i++) {
        instr_print(out, cx, code, &code->instrs.items[i]);
        text_add_char(out, '\n');
    }
    vec_each(region, &code->regions)
        text_format(out, "      try %d to %d catch %d\n", region.begin, region.end - 1, region.handler);
}

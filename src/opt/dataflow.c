// dataflow.c: infers the body of one spec, block by block, until nothing changes.
#include "opt/infer.h"

// What a Bool in `slot` would say about the variable in `subject`.
typedef struct {
    int slot, subject;
    const Fact *if_true, *if_false;
} Condition;

typedef struct {
    Inference *in;
    Facts *facts;
    Spec *spec;
    Code *code;
    const Flow *flow;
    const Fact **slots;
    bool *is_due; // by block
    Condition condition;
} Run;

static const Condition no_condition = {NO_SLOT, NO_SLOT, NULL, NULL};

// A loop on its own can afford to guess, since it can hand its frame back to the VM at any instruction.
static const Fact *peek_global(Run *run, Binding *binding)
{
    const Fact *guess = run->spec->instance ? NULL : guess_global(run->in, binding);
    return guess ? guess : fact_of_global(run->in, binding, run->spec->side);
}

static const Fact *peek(Run *run, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_SLOT: return run->slots[operand.index];
    case OPERAND_CONSTANT: return fact_constant(run->facts, run->code->constants.items[operand.index]);
    case OPERAND_GLOBAL: return peek_global(run, code_binding(run->in->cx, run->code, operand));
    default: {
        Value value = run->spec->statics[operand.index];
        return value.type ? fact_constant(run->facts, value) : run->facts->unset;
    }
    }
}

static const Fact *read_operand(Run *run, Operand operand)
{
    return fact_without(run->facts, peek(run, operand), run->facts->unset);
}

static void flow_to(Run *run, int block)
{
    const FlowBlock *to = &run->flow->blocks[block];
    const Fact **entry = run->spec->entry[block];
    bool is_first = !entry;
    if (is_first)
        entry = run->spec->entry[block] = ARENA_ARRAY(&run->facts->arena, const Fact *, to->live_count);
    run->is_due[block] |= is_first;
    for (int v = 0; v < to->live_count; v++) {
        const Fact *fact = run->slots[to->live[v]];
        fact = is_first ? fact : fact_merge(run->facts, entry[v], fact);
        run->is_due[block] |= fact != entry[v];
        entry[v] = fact;
    }
}

static void flow_to_handler(Run *run, const FlowBlock *block)
{
    if (block->handler == NO_BLOCK)
        return;
    int slot = code_region(run->code, block->begin)->slot;
    run->slots[slot] = run->slots[slot + 1] = run->facts->any;
    flow_to(run, block->handler);
}

static bool may_be(const Fact *fact, bool truth)
{
    return fact->kind != FACT_NEVER && (fact->kind != FACT_CONSTANT || fact->value.bits == truth);
}

static void add_case(Run *run, Condition *condition, const Fact *member, const Fact *outcome)
{
    if (may_be(outcome, true))
        condition->if_true = fact_merge(run->facts, condition->if_true, member);
    if (may_be(outcome, false))
        condition->if_false = fact_merge(run->facts, condition->if_false, member);
}

// A test on a union, such as `x === nothing`, answers differently for its members.
static Condition condition_from_split(Run *run, const Instr *instr, const Call *call)
{
    Operand subject = instr_operands(run->code, instr)[call->split];
    Condition condition = {instr->dest, subject.index, run->facts->never, run->facts->never};
    if (subject.kind != OPERAND_SLOT)
        return no_condition;
    for (int i = 0; i < call->args[call->split]->count; i++)
        add_case(run, &condition, call->args[call->split]->parts[i], call->cases[i]->result);
    return condition;
}

// A function of a condition, such as `!`, is tried on both answers.
static Condition condition_from_condition(Run *run, const Instr *instr, const Call *call)
{
    Condition inner = run->condition, condition = {instr->dest, inner.subject, run->facts->never, run->facts->never};
    for (int truth = 0; truth < 2; truth++) {
        const Fact *args[] = {call->args[0], fact_constant(run->facts, value_bool(run->in->cx, truth))};
        add_case(run, &condition, truth ? inner.if_true : inner.if_false,
                 infer_call(run->in, args, 2, run->spec->side)->result);
    }
    return condition;
}

static Condition condition_of(Run *run, const Instr *instr, const Call *call)
{
    const Operand *operands = instr_operands(run->code, instr);
    if (call->result != run->facts->boolean)
        return no_condition;
    if (call->kind == CALL_SPLIT)
        return condition_from_split(run, instr, call);
    if (instr->count < 2 || operands[1].kind != OPERAND_SLOT)
        return no_condition;
    if (instr->count == 2 && (int)operands[1].index == run->condition.slot)
        return condition_from_condition(run, instr, call);
    Type *tested = instr->count == 3 ? fact_as_type(call->args[2]) : NULL;
    if (call->kind == CALL_BUILTIN && call->args[0]->type->name->builtin->op == OP_ISA && tested && tested->is_concrete)
        return (Condition){instr->dest, operands[1].index, fact_of_type(run->facts, tested), call->args[1]};
    return no_condition;
}

static const Fact *run_call(Run *run, const Instr *instr, int at)
{
    const Fact **args = mem_alloc((size_t)instr->count * sizeof(Fact *));
    const Call *call = run->spec->calls[at];
    bool is_same = call, is_reached = true;
    bool is_excused = run->in->excused && instr->span.line && map_get(run->in->excused, span_key(instr->span));
    for (int i = 0; i < instr->count; i++) {
        args[i] = i == 0 && is_excused ? run->facts->any : read_operand(run, instr_operands(run->code, instr)[i]);
        is_same = is_same && call->args[i] == args[i];
        is_reached &= args[i] != run->facts->never;
    }
    if (!is_same)
        call = run->spec->calls[at] = is_reached ? infer_call(run->in, args, instr->count, run->spec->side) : NULL;
    free(args);
    if (!call)
        return run->facts->never;
    Condition condition = condition_of(run, instr, call);
    run->condition = condition.subject == instr->dest ? no_condition : condition;
    return call->result;
}

static const Fact *run_is_set(Run *run, const Instr *instr, Operand operand)
{
    if (operand.kind == OPERAND_GLOBAL)
        return fact_of_being_set(run->in, code_binding(run->in->cx, run->code, operand), run->spec->side);
    const Fact *fact = peek(run, operand), *set = read_operand(run, operand);
    if (set == fact || fact == run->facts->unset)
        return fact_constant(run->facts, value_bool(run->in->cx, set == fact));
    run->condition = (Condition){instr->dest, operand.index, set, run->facts->unset};
    return run->facts->boolean;
}

static void run_branch(Run *run, const FlowBlock *block, Operand operand)
{
    const Fact *test = read_operand(run, operand);
    Condition condition = run->condition;
    bool narrows = operand.kind == OPERAND_SLOT && (int)operand.index == condition.slot;
    if (fact_has_layout(test) && test->type != run->in->cx->types.Bool)
        return;
    for (int truth = 0; truth < 2; truth++) {
        const Fact *subject = truth ? condition.if_true : condition.if_false;
        if (!may_be(test, truth) || (narrows && subject == run->facts->never))
            continue;
        if (narrows)
            run->slots[condition.subject] = subject;
        flow_to(run, truth ? block->next : block->target);
    }
}

// What the instruction gives its destination.
static const Fact *run_instr(Run *run, const FlowBlock *block, int at)
{
    const Instr *instr = &run->code->instrs.items[at];
    const Operand *operands = instr_operands(run->code, instr);
    Facts *facts = run->facts;
    if (instr->op != OP_CALL && instr->op != OP_BRANCH)
        run->condition = no_condition;
    switch (instr->op) {
    case OP_CALL: return run_call(run, instr, at);
    case OP_MOVE: return read_operand(run, operands[0]);
    case OP_UNSET: return facts->unset;
    case OP_IS_SET: return run_is_set(run, instr, operands[0]);
    case OP_BOUNDSCHECK: return facts->boolean;
    case OP_SET_GLOBAL: return read_operand(run, operands[1]) == facts->never ? facts->never : facts->nothing;
    case OP_JUMP: flow_to(run, block->target); return facts->never;
    case OP_BRANCH: run_branch(run, block, operands[0]); return facts->never;
    case OP_RETURN:
        run->spec->result = fact_merge(facts, run->spec->result, read_operand(run, operands[0]));
        return facts->never;
    default: return facts->nothing;
    }
}

static void run_block(Run *run, int b)
{
    const FlowBlock *block = &run->flow->blocks[b];
    for (int v = 0; v < block->live_count; v++)
        run->slots[block->live[v]] = run->spec->entry[b][v];
    run->condition = no_condition;
    for (int at = block->begin; at < block->end; at++) {
        flow_to_handler(run, block);
        const Fact *result = run->spec->results[at] = run_instr(run, block, at);
        if (result == run->facts->never)
            return;
        if (run->code->instrs.items[at].dest != NO_SLOT)
            run->slots[run->code->instrs.items[at].dest] = result;
    }
    if (block->next != NO_BLOCK)
        flow_to(run, block->next);
}

static void enter(Run *run)
{
    const Spec *spec = run->spec;
    int fixed = run->code->arg_count - run->code->is_vararg;
    if (!spec->instance) {
        for (int v = 0; v < spec->count; v++)
            run->slots[run->flow->blocks[spec->first_block].live[v]] = spec->args[v];
        flow_to(run, spec->first_block);
        return;
    }
    for (int i = 0; i < run->code->slot_names.count; i++)
        run->slots[i] = i < fixed ? spec->args[i] : run->facts->unset;
    if (run->code->is_vararg)
        run->slots[fixed] = fact_tuple(run->in, spec->args + fixed, spec->count - fixed);
    flow_to(run, 0);
}

// Paths that end in a throw are not counted, so that checks don't stop a method from being inlined.
static int total_cost(const Run *run)
{
    int total = 0;
    for (int b = 0; b < run->flow->block_count; b++) {
        int cost = 0;
        for (int at = run->flow->blocks[b].begin; run->spec->entry[b] && at < run->flow->blocks[b].end; at++) {
            const Call *call = run->spec->calls[at];
            cost = call && call->result == run->facts->never ? 0 : cost + (call ? call->cost : 0);
        }
        total += cost + (run->spec->entry[b] && run->flow->blocks[b].loop_end != NO_BLOCK ? 10 : 0);
    }
    return total;
}

static const char *find_obstacle(const Spec *spec, const Flow *flow)
{
    int begin = flow->blocks[spec->first_block].begin, end = flow->blocks[spec->last_block].end;
    for (int at = begin; at < end; at++)
        if (spec->code->instrs.items[at].op == OP_LATEST_WORLD)
            return "it makes a definition";
    vec_each(region, &spec->code->regions)
        if (begin <= region.handler && region.handler < end)
            return "it uses `try`";
    return flow->is_irregular ? "it jumps into the middle of a loop" : NULL;
}

void spec_run(Inference *in, Spec *spec)
{
    Code *code = spec->code;
    Arena *arena = &in->facts.arena;
    const Flow *flow = code_flow(in->cx, code);
    Run run = {in, &in->facts, spec, code, flow, .condition = no_condition};
    run.slots = mem_alloc((size_t)code->slot_names.count * sizeof(Fact *));
    run.is_due = mem_alloc((size_t)flow->block_count);
    spec->entry = ARENA_ARRAY(arena, const Fact **, flow->block_count);
    spec->results = ARENA_ARRAY(arena, const Fact *, code->instrs.count);
    spec->calls = ARENA_ARRAY(arena, const Call *, code->instrs.count);
    enter(&run);
    for (int b = spec->first_block; b <= spec->last_block; b++) {
        if (!run.is_due[b])
            continue;
        run.is_due[b] = false;
        run_block(&run, b);
        int back = flow->blocks[b].target; // a loop settles before what follows it is looked at
        if (back >= spec->first_block && back <= b && run.is_due[back])
            b = back - 1;
    }
    spec->cost = total_cost(&run);
    spec->obstacle = find_obstacle(spec, flow);
    free(run.slots);
    free(run.is_due);
}

void spec_print(Text *out, Context *cx, const Spec *spec)
{
    text_format(out, "%s(", spec->code->name->text);
    for (int i = 1; i < spec->count; i++) {
        text_add(out, i > 1 ? ", " : "");
        fact_print(out, cx, spec->args[i]);
    }
    text_add(out, ") :: ");
    fact_print(out, cx, spec->result);
    text_add_char(out, '\n');
    for (int at = 0; at < spec->code->instrs.count; at++) {
        const Instr *instr = &spec->code->instrs.items[at];
        if (!spec->results[at])
            continue;
        instr_print(out, cx, spec->code, instr);
        if (instr->dest != NO_SLOT || instr->op == OP_CALL) {
            text_add(out, " :: ");
            fact_print(out, cx, spec->results[at]);
        }
        text_add_char(out, '\n');
    }
}

// run.c: the interpreter loop, for both lowered and optimised code.
//
// Every slot owns its value. An instruction takes its operands (a temporary's last
// use moves it, anything else is retained), and hands them on or releases them.
#include "ir/flow.h"
#include "object/error.h"
#include "vm/quick.h"
#include "vm/typed.h"

enum { FEW_OPERANDS = 10 };

// Borrowed; NO_VALUE if it is unset.
static inline Value peek(Context *cx, const Frame *frame, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_SLOT: return frame->slots[operand.index];
    case OPERAND_CONSTANT: return frame->code->constants.items[operand.index];
    case OPERAND_STATIC: return frame->instance->statics[operand.index];
    default: {
        Binding *binding = code_binding(cx, frame->code, operand);
        if (binding->value.type)
            return binding->value;
        return binding->alias && binding->alias->value.type ? binding->alias->value
                                                            : binding_resolve(cx, binding)->value;
    }
    }
}

static Value throw_unset(Context *cx, Code *code, Operand operand)
{
    if (operand.kind == OPERAND_GLOBAL)
        return binding_read(cx, code_binding(cx, code, operand));
    bool is_static = operand.kind == OPERAND_STATIC;
    Symbol *name = (is_static ? code->static_names.items : code->slot_names.items)[operand.index];
    Value scope = value_symbol(cx, symbol_of(cx, is_static ? "static_parameter" : "local"));
    return throw_undefined(cx, name ? name : symbol_of(cx, "#temporary"), scope);
}

// Owned. If it is unset, this throws.
static inline __attribute__((always_inline)) Value take(Context *cx, Frame *frame, Operand operand)
{
    Value value = peek(cx, frame, operand);
    if (UNLIKELY(!value.type))
        return throw_unset(cx, frame->code, operand);
    if (!operand.is_last_use)
        return retain(value);
    frame->slots[operand.index].type = NULL;
    return value;
}

// The ops that take their operands as an array. They consume it.
static inline Value execute(Context *cx, Instr *instr, Value *args)
{
    int count = instr->count;
    if (instr->op == OP_CALL)
        return call_owned(cx, args, count, &instr->cache);
    if (instr->op == OP_INVOKE)
        return invoke_owned(cx, ((const Node *)instr->cache)->instance, args, count);
    Value result = typed_evaluate(cx, instr, args);
    release_all(cx, args, count);
    return result;
}

static inline Value take_and_execute(Context *cx, Frame *frame, Instr *instr, Value *args)
{
    const Operand *operands = instr_operands(frame->code, instr);
    for (int i = 0; i < instr->count; i++) {
        args[i] = take(cx, frame, operands[i]);
        if (UNLIKELY(!args[i].type)) {
            release_all(cx, args, i);
            return NO_VALUE;
        }
    }
    return execute(cx, instr, args);
}

// Out of line, so that the interpreter's own stack frame stays small.
static __attribute__((noinline)) Value execute_long(Context *cx, Frame *frame, Instr *instr)
{
    Value *args = mem_alloc((size_t)instr->count * sizeof(Value));
    Value result = take_and_execute(cx, frame, instr, args);
    free(args);
    return result;
}

static Value set_global(Context *cx, Frame *frame, const Instr *instr)
{
    const Operand *operands = instr_operands(frame->code, instr);
    Binding *binding = code_binding(cx, frame->code, operands[0]);
    Value value = take(cx, frame, operands[1]);
    bool assigned = value.type && binding_assign(cx, binding, value);
    if (assigned && !binding->defined_at.line)
        binding->defined_at = instr->span;
    release(cx, value);
    return assigned ? value_nothing(cx) : NO_VALUE;
}

static inline void store(Context *cx, Frame *frame, int slot, Value value)
{
    Value old = value;
    if (slot != NO_SLOT) {
        old = frame->slots[slot];
        frame->slots[slot] = value;
    }
    release(cx, old);
}

// Notes the place in the trace, and moves to the handler if this frame has one.
static bool catch_exception(Context *cx, Frame *frame)
{
    const Code *code = frame->code;
    int at = (int)(frame->pc - code->instrs.items);
    if (!frame->is_traced)
        frame_trace(cx, frame);
    frame->is_traced = false;
    const Region *region = code_region(code, at);
    if (!region)
        return false;
    store(cx, frame, region->slot + 1, trace_save(cx));
    store(cx, frame, region->slot, exception_take(cx));
    frame->pc = code->instrs.items + region->handler;
    return true;
}

static Value not_a_condition(Context *cx, Value value)
{
    throw_type_error(cx, "if", cx->types.Bool, value);
    release(cx, value);
    return NO_VALUE;
}

// Runs the rest of a hot loop in optimised form, and gives the instruction to go on at; NULL if it threw. The optimised
// loop works on this frame's slots, and returns the number of that instruction.
static Instr *run_hot_loop(Context *cx, Frame *frame, Instr *jump)
{
    Code *code = frame->code;
    LoopState *state = loop_state(cx, jump);
    state->turns += state->turns < UINT32_MAX;
    bool is_hot =
        state->turns >= HOT_TURNS || (cx->options.native == NATIVE_FORCED && span_is_user(&cx->sources, jump->span));
    Compiled *compiled = is_hot ? jit_loop(cx, code, frame->instance, jump->target, frame->slots, state) : NULL;
    if (!compiled)
        return code->instrs.items + jump->target;
    Value slots = {.type = compiled->graph->params.count ? compiled->graph->params.items[0]->type : cx->types.BytePtr,
                   .pointer = frame->slots};
    Value next = run_compiled(cx, compiled, &slots, 1);
    for (int i = 0; i < code->slot_names.count; i++) // optimised code has a value for "unset"
        if (frame->slots[i].type == cx->types.Unset)
            frame->slots[i].type = NULL;
    frame->is_traced = !next.type;
    if (!next.type)
        return NULL;
    // Coming back inside the loop, other than to return, means that a guess at a global was wrong.
    const FlowBlock *header = &code->flow->blocks[code->flow->block_at[jump->target]];
    Instr *instr = code->instrs.items + next.integer;
    if (header->begin <= next.integer && next.integer < code->flow->blocks[header->loop_end].end &&
        instr->op != OP_RETURN)
        jit_loop_missed(cx, state);
    return instr;
}

// A backward jump. Gives the instruction to go on at, or NULL with the frame's outcome in `result`.
static inline Instr *turn_loop(Context *cx, Frame *frame, Instr *jump, Value *result)
{
    Compiled *compiled = frame->compiled;
    const Loop *loop = compiled ? jump->cache : NULL;
    *result = NO_VALUE;
    if (UNLIKELY(cx->attention) && !(loop && !loop->runs_finalizers ? vm_attend_quietly(cx) : vm_attend(cx)))
        return NULL;
    if (!compiled)
        return run_hot_loop(cx, frame, jump);
    if (UNLIKELY((compiled->fuel -= (int32_t)(jump - frame->code->instrs.items) - jump->target + 1) < 0))
        jit_refuel(cx, compiled);
    if (LIKELY(!compiled->native) || !loop_is_resumable(loop))
        return frame->code->instrs.items + jump->target;
    // Native code takes over, and runs the frame to its end.
    *result = compiled->native(&compiled->runtime, frame->slots, loop->header->id);
    frame->is_traced = true;
    return NULL;
}

// Runs until the frame returns or throws.
static Value interpret(Context *cx, Frame *frame)
{
    Instr *const instrs = frame->code->instrs.items;
    const Operand *const operands = frame->code->operands.items;
    const Step *steps = frame->compiled ? frame->compiled->steps : NULL;
    Value args[FEW_OPERANDS];
    for (Instr *instr = frame->pc;;) {
        if (steps && steps[instr - instrs].kind != STEP_GENERAL)
            instr = instrs + steps_run(cx, frame, (int)(instr - instrs));
        frame->pc = instr;
        Value result;
        switch (instr->op) {
        case OP_NOP: instr++; continue;
        case OP_BRANCH:
            result = take(cx, frame, operands[instr->first]);
            if (UNLIKELY(result.type != cx->types.Bool))
                return result.type ? not_a_condition(cx, result) : NO_VALUE;
            if (result.bits) {
                instr++;
                continue;
            }
            // fall through
        case OP_JUMP:
            instr = instrs + instr->target > instr ? instrs + instr->target : turn_loop(cx, frame, instr, &result);
            if (!instr)
                return result;
            continue;
        case OP_RETURN: return take(cx, frame, operands[instr->first]);
        case OP_UNSET: store(cx, frame, instr++->dest, NO_VALUE); continue;
        case OP_MOVE: result = take(cx, frame, operands[instr->first]); break;
        case OP_IS_SET: result = value_bool(cx, peek(cx, frame, operands[instr->first]).type); break;
        case OP_SET_GLOBAL: result = set_global(cx, frame, instr); break;
        case OP_BOUNDSCHECK: result = value_bool(cx, true); break;
        case OP_LATEST_WORLD:
            cx->task.world = cx->world;
            result = value_nothing(cx);
            break;
        default:
            result = instr->count <= FEW_OPERANDS ? take_and_execute(cx, frame, instr, args)
                                                  : execute_long(cx, frame, instr);
        }
        if (UNLIKELY(!result.type))
            return NO_VALUE;
        store(cx, frame, instr++->dest, result);
    }
}

Value frame_run(Context *cx, Frame *frame)
{
    if (frame->compiled && !frame->compiled->steps)
        frame->compiled->steps = steps_for(frame->compiled);
    frame->caller = cx->task.frame;
    frame->pc = frame->code->instrs.items;
    cx->task.frame = frame;
    Value result;
    do
        result = interpret(cx, frame);
    while (UNLIKELY(!result.type) && catch_exception(cx, frame));
    cx->task.frame = frame->caller;
    return result;
}

// nesting.c: choosing between a method or loop, and the loops inside it that have been compiled on their own.
//
// One compile of the whole is cheaper than one for each part. But a part may be native already, or know types that
// the whole can't.
#include "jit/state.h"

enum { SMALL_SURROUNDINGS = 400 }; // instructions

// NULL unless the instruction closes a loop that has turned.
static LoopState *state_of(const Instr *instr)
{
    return instr->op == OP_JUMP || instr->op == OP_BRANCH ? instr->cache : NULL;
}

static int inner_begin(const Spec *spec)
{
    return spec->code->flow->blocks[spec->first_block].begin;
}

// A loop's own jump back is left out, so that only the loops inside it are between the two.
static int inner_end(const Spec *spec)
{
    int end = spec->code->flow->blocks[spec->last_block].end;
    return spec->instance ? end : end - 1;
}

// Whether a loop among these instructions runs, or will soon run, as native code.
static bool has_native_loop(const Code *code, int begin, int end)
{
    for (const Instr *instr = code->instrs.items + begin; instr < code->instrs.items + end; instr++) {
        const LoopState *state = state_of(instr);
        for (const LoopVariant *variant = state ? state->variants : NULL; variant; variant = variant->next)
            if (variant->compiled->is_native_wanted)
                return true;
    }
    return false;
}

static bool inlines_native_loop(const Spec *spec, int *allowance);

// `allowance` bounds the search, since the tree of inlined calls can be vast.
static bool call_inlines_native_loop(const Call *call, int *allowance)
{
    if (call->kind == CALL_SPREAD || call->kind == CALL_LISTED || call->kind == CALL_INVOKE)
        return call_inlines_native_loop(call->cases[0], allowance);
    for (int i = 0; call->kind == CALL_SPLIT && i < call->args[call->split]->count; i++)
        if (call_inlines_native_loop(call->cases[i], allowance))
            return true;
    if (call->kind != CALL_METHOD || !spec_is_inlined(call->spec) || --*allowance < 0)
        return false;
    const Compiled *own = call->spec->instance->compiled;
    return (own && own->is_native_wanted && own->graph->loops.count) ||
           has_native_loop(call->spec->code, 0, call->spec->code->instrs.count) ||
           inlines_native_loop(call->spec, allowance);
}

static bool inlines_native_loop(const Spec *spec, int *allowance)
{
    for (int at = 0; at < spec->code->instrs.count; at++)
        if (spec->calls[at] && call_inlines_native_loop(spec->calls[at], allowance))
            return true;
    return false;
}

bool replaces_native_loop(const Compiled *compiled, const Spec *spec)
{
    int allowance = 10000; // methods to look at
    if (!compiled->code || !compiled->graph->loops.count)
        return false;
    return has_native_loop(spec->code, inner_begin(spec), inner_end(spec)) || inlines_native_loop(spec, &allowance);
}

static bool calls_dynamically(const Graph *graph, int least_depth)
{
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (node->op == OP_CALL && block->loop && block->loop->depth >= least_depth)
                return true;
    return false;
}

bool loses_types(Context *cx, const Compiled *compiled, const Spec *spec)
{
    const Code *code = spec->code;
    if (!span_is_user(&cx->sources, code->span) || !calls_dynamically(compiled->graph, spec->instance ? 1 : 2))
        return false;
    for (int at = inner_begin(spec); at < inner_end(spec); at++) {
        const LoopState *state = state_of(&code->instrs.items[at]);
        for (const LoopVariant *variant = state ? state->variants : NULL; variant; variant = variant->next)
            if (variant->compiled->code && !calls_dynamically(variant->compiled->graph, 1))
                return true;
    }
    return false;
}

void heat_surroundings(Context *cx, Code *code, Instance *instance, int header)
{
    const Flow *flow = code->flow;
    for (int at = flow->blocks[flow->blocks[header].loop_end].end; at < code->instrs.count; at++) {
        Instr *jump = &code->instrs.items[at];
        if ((jump->op != OP_JUMP && jump->op != OP_BRANCH) || jump->target > flow->blocks[header].begin ||
            at - jump->target > SMALL_SURROUNDINGS)
            continue;
        LoopState *state = loop_state(cx, jump);
        state->turns = MAX_OF(state->turns, (uint32_t)HOT_TURNS * (uint32_t)(state->variant_count + 1));
    }
    if (instance && code->instrs.count <= SMALL_SURROUNDINGS)
        instance->calls = HOT_CALLS;
}

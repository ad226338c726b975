// jit.c: optimising hot methods and loops for the VM.
#include "ir/linearise.h"
#include "jit/state.h"
#include "opt/builder.h"
#include "opt/passes.h"

#include <stdio.h>

enum {
    FUEL = 1 << 16,
    REFUELS_TO_NATIVE = 48, // a few milliseconds' work
    MAX_VARIANTS = 8,
    STACK_MARGIN = 1 << 18, // the optimiser recurses, and is not started on a stack that is nearly full
};

void jit_open(Context *cx, const Runtime *runtime)
{
    cx->jit = mem_alloc(sizeof *cx->jit);
    cx->jit->runtime = *runtime;
    cx->options.verifies = getenv("KILN_VERIFY");
    const char *optimise = getenv("KILN_OPTIMISE");
    cx->jit->stays_plain = optimise && strcmp(optimise, "off") == 0;
}

void jit_watch_callbacks(Context *cx, Value *error)
{
    cx->jit->runtime.callback_error = error;
}

void jit_close(Context *cx)
{
    Jit *jit = cx->jit;
    vec_each(compiled, &jit->compiled) {
        native_close(compiled);
        arena_free(&compiled->arena);
    }
    threads_close(jit);
    kernels_close(jit);
    if (jit->has_inference)
        inference_close(&jit->inference);
    cc_close(&jit->cc);
    vec_free(&jit->compiled);
    vec_free(&jit->compiling);
    free(jit);
    cx->jit = NULL;
}

// A nested user keeps the outer one's inference even if the epoch has moved on, since that still points into it.
Inference *inference_begin(Context *cx)
{
    Jit *jit = cx->jit;
    if (jit->users++ == 0 && (!jit->has_inference || jit->inference.epoch != cx->epoch)) {
        if (jit->has_inference)
            inference_close(&jit->inference);
        inference_open(&jit->inference, cx);
        jit->has_inference = true;
    }
    return &jit->inference;
}

void inference_end(Context *cx)
{
    cx->jit->users--;
}

Type *jit_return_type(Context *cx, Value function, Type *arguments, const char *target)
{
    Inference *in = inference_begin(cx);
    const Fact *callee = fact_of_type(&in->facts, dispatch_type(cx, function));
    Type *type = infer_return_type(in, callee, arguments, side_named(target, SIDE_HOST));
    inference_end(cx);
    return type;
}

void dump_spec(Context *cx, const Spec *spec)
{
    if (!context_dumps(cx, "inferred"))
        return;
    Text text = {0};
    spec_print(&text, cx, spec);
    fputs(text_string(&text), stdout);
    text_free(&text);
}

Compiled *compiled_new(Context *cx)
{
    Compiled *compiled = ARENA_NEW(&cx->arena, Compiled);
    *compiled = (Compiled){.epoch = cx->epoch, .fuel = FUEL};
    vec_push(&cx->jit->compiled, compiled);
    return compiled;
}

// What can't be optimised gets a Compiled with no code, so that it is not tried again in this epoch.
static Compiled *compile(Context *cx, Inference *in, Spec *spec)
{
    Compiled *compiled = compiled_new(cx);
    compiled->epoch = in->epoch;
    if (!spec || spec->obstacle)
        return compiled;
    dump_spec(cx, spec);
    compiled->valid_from = spec->valid_from;
    compiled->graph =
        spec->instance ? build_function(in, &compiled->arena, spec, NULL) : build_loop(in, &compiled->arena, spec);
    graph_optimise(compiled->graph);
    if (!loses_types(cx, compiled, spec))
        compiled->code = graph_linearise(compiled->graph, &compiled->slots);
    compiled->awaits_native = replaces_native_loop(compiled, spec);
    return compiled;
}

// Julia code that inference itself runs stays unoptimised, so the optimiser is never entered twice.
bool may_optimise(const Context *cx)
{
    return !cx->jit->users && !cx->jit->stays_plain && !cx->is_building_library &&
           (const char *)__builtin_frame_address(0) - STACK_MARGIN > cx->task.stack_limit;
}

// --native=forced compiles the user's loops before they first run, which lets tests reach that tier.
static void compile_now_if_forced(Context *cx, Compiled *compiled, Span span)
{
    if (cx->options.native == NATIVE_FORCED && compiled->code && compiled->graph->loops.count &&
        span_is_user(&cx->sources, span)) {
        native_start(cx, compiled);
        native_collect(cx, true);
    }
}

Compiled *optimise_method(Context *cx, Instance *instance)
{
    if (instance->compiled && instance->compiled->epoch == cx->epoch)
        return instance->compiled;
    Inference *in = inference_begin(cx);
    Compiled *compiled = instance->compiled = compile(cx, in, infer_instance(in, instance));
    inference_end(cx);
    return compiled;
}

// Code that waits for `cc` does not run, so it uses up its fuel by being asked for.
static Compiled *if_runnable(Context *cx, Compiled *compiled)
{
    if (!compiled->code || !compiled_holds(cx, compiled))
        return NULL;
    if (compiled->awaits_native && (compiled->fuel -= compiled->code->instrs.count) < 0)
        jit_refuel(cx, compiled);
    return compiled->awaits_native ? NULL : compiled;
}

Compiled *jit_method(Context *cx, Instance *instance)
{
    if (instance->compiled && instance->compiled->epoch == cx->epoch)
        return if_runnable(cx, instance->compiled);
    if (instance->compiled && cx->options.native != NATIVE_FORCED) { // it must earn its place again
        instance->compiled = NULL;
        instance->calls = 0;
        return NULL;
    }
    if (!may_optimise(cx) || instance->valid_to != LAST_WORLD)
        return NULL;
    Compiled *compiled = optimise_method(cx, instance);
    compile_now_if_forced(cx, compiled, instance->method->span);
    return if_runnable(cx, compiled);
}

static Type *variable_type(Context *cx, const FlowBlock *header, const Value *slots, int variable)
{
    Value value = slots[header->live[variable]];
    return value.type ? dispatch_type(cx, value) : NULL;
}

static bool variant_fits(Context *cx, const LoopVariant *variant, const FlowBlock *header, const Value *slots)
{
    for (int v = 0; v < header->live_count; v++)
        if (variant->types[v] != variable_type(cx, header, slots, v))
            return false;
    return true;
}

static LoopVariant *new_variant(Context *cx, Code *code, const Value *statics, int header, const Value *slots)
{
    const FlowBlock *first = &code->flow->blocks[header];
    LoopVariant *variant = arena_alloc(&cx->arena, sizeof *variant + (size_t)first->live_count * sizeof(Type *));
    Inference *in = inference_begin(cx);
    const Fact **facts = ARENA_ARRAY(&in->facts.arena, const Fact *, first->live_count);
    for (int v = 0; v < first->live_count; v++) {
        variant->types[v] = variable_type(cx, first, slots, v);
        facts[v] = variant->types[v] ? fact_of_type(&in->facts, variant->types[v]) : in->facts.unset;
    }
    variant->statics = statics;
    variant->compiled = compile(cx, in, infer_loop(in, code, statics, header, facts));
    vec_each(guess, &in->guesses)
        vec_push_in(&cx->arena, &variant->guesses, guess);
    inference_end(cx);
    compile_now_if_forced(cx, variant->compiled, code->instrs.items[first->begin].span);
    return variant;
}

Compiled *jit_loop(Context *cx, Code *code, Instance *instance, int header, const Value *slots, LoopState *state)
{
    const Value *statics = instance ? instance->statics : NULL;
    const Flow *flow = code_flow(cx, code);
    int block = flow->block_at[header];
    if (state->variants && state->variants->compiled->epoch != cx->epoch)
        *state = (LoopState){0};
    for (LoopVariant *variant = state->variants; variant; variant = variant->next)
        if (variant->statics == statics && variant_fits(cx, variant, &flow->blocks[block], slots))
            return if_runnable(cx, variant->compiled);
    // Each further variant has to be as hot as the first.
    bool is_forced = cx->options.native == NATIVE_FORCED && state->variant_count < MAX_VARIANTS;
    if (!may_optimise(cx) || (!is_forced && state->turns < (uint32_t)HOT_TURNS * (uint32_t)(state->variant_count + 1)))
        return NULL;
    LoopVariant *variant = new_variant(cx, code, statics, block, slots);
    if (!is_forced)
        heat_surroundings(cx, code, instance, block);
    variant->next = state->variants;
    state->variants = variant;
    state->turns = (uint32_t)HOT_TURNS * (uint32_t)++state->variant_count;
    return if_runnable(cx, variant->compiled);
}

// The variants are dropped, and inference learns which globals not to guess at so readily.
void jit_loop_missed(Context *cx, LoopState *state)
{
    Inference *in = inference_begin(cx);
    for (const LoopVariant *variant = state->variants; variant; variant = variant->next)
        vec_each(guess, &variant->guesses)
            if (guess.variable->value.type != guess.type)
                note_wrong_guess(in, guess.variable);
    inference_end(cx);
    *state = (LoopState){0};
}

void jit_refuel(Context *cx, Compiled *compiled)
{
    compiled->fuel = FUEL;
    if (cx->options.native == NATIVE_OFF || cx->jit->users)
        return;
    native_collect(cx, false);
    if (++compiled->refuels >= REFUELS_TO_NATIVE && compiled->epoch == cx->epoch)
        native_start(cx, compiled);
}

void jit_finish(Context *cx)
{
    native_collect(cx, true);
}

// infer.c: finds a fixed point for methods that call each other.
//
// A call to a spec that is still running gets its result so far, at first "never".
// Specs finished meanwhile are provisional. The spec that was guessed at runs again
// until its result stops growing, and then they are all done.
#include "object/error.h"
#include "opt/resolve.h"

#include <limits.h>

enum { BUDGET = 200000 }; // new specs for one request

void inference_open(Inference *in, Context *cx)
{
    *in = (Inference){.cx = cx, .epoch = cx->epoch};
    facts_open(&in->facts, cx);
}

void inference_close(Inference *in)
{
    facts_close(&in->facts);
    table_free(&in->specs);
    map_free(&in->stand_ins);
    map_free(&in->device_codes);
    map_free(&in->misses);
    vec_free(&in->guesses);
    vec_free(&in->running);
    vec_free(&in->provisional);
}

bool spec_is_inlined(const Spec *spec)
{
    unsigned flags = spec->instance ? spec->instance->method->flags | spec->code->flags : 0;
    if (spec->is_recursive || spec->obstacle || spec->state == SPEC_RUNNING)
        return false;
    if (spec->side != SIDE_HOST)
        return true;
    if (flags & METHOD_NOINLINE || spec->result->kind == FACT_NEVER)
        return false;
    return spec->cost <= (flags & (METHOD_INLINE | METHOD_PROPAGATE_INBOUNDS) ? FORCED_INLINE_COST : INLINE_COST);
}

void depend_on(Inference *in, int rests_on, World valid_from)
{
    if (!in->running.count)
        return;
    Spec *caller = vec_last(&in->running);
    caller->rests_on = MIN_OF(caller->rests_on, rests_on);
    caller->valid_from = MAX_OF(caller->valid_from, valid_from);
}

// Gives the specs that have been provisional since `from` their state: done, or stale if the guess was too small.
static void settle_provisional(Inference *in, int from, SpecState state, World valid_from)
{
    while (in->provisional.count > from) {
        Spec *spec = vec_pop(&in->provisional);
        spec->state = state;
        spec->valid_from = MAX_OF(spec->valid_from, valid_from);
    }
}

static void run_to_fixed_point(Inference *in, Spec *spec)
{
    int mark = in->provisional.count;
    spec->state = SPEC_RUNNING;
    spec->depth = in->running.count;
    spec->rests_on = INT_MAX;
    vec_push(&in->running, spec);
    for (bool again = true; again;) {
        const Fact *guess = spec->result;
        spec->was_guessed_at = false;
        spec_run(in, spec);
        again = spec->was_guessed_at && spec->result != guess;
        if (again)
            settle_provisional(in, mark, SPEC_STALE, 0);
    }
    in->running.count--;
    if (spec->rests_on < spec->depth) {
        spec->state = SPEC_PROVISIONAL;
        vec_push(&in->provisional, spec);
        for (int i = mark; i < in->provisional.count; i++)
            in->provisional.items[i]->rests_on = spec->rests_on;
    } else {
        spec->state = SPEC_DONE;
        settle_provisional(in, mark, SPEC_DONE, spec->valid_from);
    }
}

static bool is_same_spec(const void *item, const void *key)
{
    const Spec *a = item, *b = key;
    return a->code == b->code && a->instance == b->instance && a->statics == b->statics &&
           a->first_block == b->first_block && a->count == b->count &&
           memcmp(a->args, b->args, (size_t)a->count * sizeof(Fact *)) == 0;
}

// Finds or makes the spec like `key`, and runs it if it has no answer yet.
static Spec *infer_spec(Inference *in, Spec key)
{
    const Fact **args = key.args;
    int count = key.count;
    key.result = in->facts.never;
    uint64_t hash = hash_mix((uintptr_t)key.code, key.side);
    for (int i = 0; i < count; i++)
        hash = hash_mix(hash, (uintptr_t)args[i]);
    Spec *spec =
        key.instance ? table_find(&in->specs, hash, is_same_spec, &key) : NULL; // a loop has guesses of its own
    if (!spec) {
        spec = arena_copy(&in->facts.arena, &key, sizeof key);
        spec->args = arena_copy(&in->facts.arena, args, (size_t)count * sizeof(Fact *));
        spec->valid_from = key.instance ? key.instance->valid_from : 0;
        table_add(&in->specs, hash, spec);
    }
    if (spec->state == SPEC_STALE) {
        in->budget = in->running.count ? in->budget - 1 : BUDGET;
        run_to_fixed_point(in, spec);
    }
    if (spec->state == SPEC_RUNNING)
        spec->was_guessed_at = spec->is_recursive = true;
    int rests_on = spec->state == SPEC_RUNNING ? spec->depth : spec->state == SPEC_DONE ? INT_MAX : spec->rests_on;
    depend_on(in, rests_on, spec->valid_from);
    return spec;
}

Spec *infer_method(Inference *in, Instance *instance, Code *code, const Fact **args)
{
    return infer_spec(in, (Spec){instance, code, instance->statics, instance->side, args, instance->count,
                                 .last_block = code_flow(in->cx, code)->block_count - 1});
}

Spec *infer_with_code(Inference *in, const Spec *like, Code *code)
{
    return infer_method(in, like->instance, code, like->args);
}

Spec *infer_loop(Inference *in, Code *code, const Value *statics, int header, const Fact *const *variables)
{
    const Flow *flow = code_flow(in->cx, code);
    in->guesses.count = 0;
    return infer_spec(in, (Spec){NULL, code, statics, SIDE_HOST, (const Fact **)variables,
                                 flow->blocks[header].live_count, header, .last_block = flow->blocks[header].loop_end});
}

// Generators and foldable methods run in the latest world, and an exception of theirs is not the program's yet.
Code *code_of(Inference *in, Instance *instance, const Fact **exception)
{
    Context *cx = in->cx;
    World world = cx->task.world;
    cx->task.world = cx->world;
    Code *code = instance_code(cx, instance);
    cx->task.world = world;
    if (!code) {
        Value thrown = exception_take(cx);
        *exception = fact_constant(&in->facts, thrown);
        release(cx, thrown);
    }
    if (!code || instance->side == SIDE_HOST)
        return code;
    if (!map_get(&in->device_codes, code))
        map_put(&in->device_codes, code, defer_slices(cx, code));
    return map_get(&in->device_codes, code);
}

Spec *infer_instance(Inference *in, Instance *instance)
{
    const Fact *exception, **args = ARENA_ARRAY(&in->facts.arena, const Fact *, instance->count);
    for (int i = 0; i < instance->count; i++)
        args[i] = fact_of_type(&in->facts, instance->types[i]);
    Code *code = code_of(in, instance, &exception);
    return code ? infer_method(in, instance, code, args) : NULL;
}

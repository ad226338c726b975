// native.c: compiling hot host code with `cc`, in the background.
#include "device/cpu/pool.h"
#include "jit/state.h"

#include <dlfcn.h>
#include <stdio.h>

enum { CALLEE_BUDGET = 3000, SMALL_UNIT = 100, TRIVIAL_CODE = 40 }; // nodes: compile time grows with them

// No contraction, so that the answers are the VM's.
#define COMMON_FLAGS                                                                                                   \
    "-march=native", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-fno-strict-aliasing",             \
        "-fno-stack-protector", "-fno-asynchronous-unwind-tables", "-w"

static const char *const quick_flags[] = {"-O1", COMMON_FLAGS, NULL};
static const char *const thorough_flags[] = {
    "-O2", "-ftree-vectorize", "-fpeel-loops", "-funswitch-loops", COMMON_FLAGS, NULL};

static int graph_size(const Graph *graph)
{
    int size = 0;
    vec_each(block, &graph->blocks)
        size += block_length(block);
    return size;
}

// Callees that have been hot in the VM join the unit. The others are reached through the runtime.
static void add_callee(Context *cx, HostUnit *unit, Compiled *root, Instance *instance, int *budget)
{
    if (map_get(&unit->graph_of, instance) || instance->calls < HOT_CALLS)
        return;
    const Compiled *callee = optimise_method(cx, instance);
    if (!callee->code || callee->valid_from > root->valid_from)
        return;
    if (callee != root) {
        if (graph_size(callee->graph) > *budget)
            return;
        *budget -= graph_size(callee->graph);
        vec_push(&unit->graphs, callee->graph);
    }
    map_put(&unit->graph_of, instance, callee->graph);
}

// The list of graphs grows as it is walked, so callees of callees join too, while the budget lasts.
static void gather_unit(Context *cx, HostUnit *unit, Compiled *root)
{
    int budget = CALLEE_BUDGET;
    vec_push(&unit->graphs, root->graph);
    vec_each(graph, &unit->graphs)
        vec_each(block, &graph->blocks)
            vec_each(node, &block->nodes)
                if (node->op == OP_INVOKE && !block->is_cold)
                    add_callee(cx, unit, root, node->instance, &budget);
}

// Whether the loop does all its work itself, without calls or the heap.
static bool is_tight(const Loop *loop)
{
    vec_each(block, &loop->blocks)
        vec_each(node, &block->nodes)
            if (node->effects & (FX_CALLS | FX_ALLOCATES) && !(node->flags & NODE_IS_LOCAL))
                return false;
    return true;
}

// Code that spends its time in calls gains little from the slower optimisations.
static const char *const *flags_for(const HostUnit *unit)
{
    int size = 0;
    vec_each(graph, &unit->graphs) {
        size += graph_size(graph);
        vec_each(loop, &graph->loops)
            if (is_tight(loop))
                return thorough_flags;
    }
    return size <= SMALL_UNIT ? thorough_flags : quick_flags;
}

void native_submit(Context *cx, Compiled *compiled, HostUnit *unit)
{
    Jit *jit = cx->jit;
    unit->slots = compiled->slots;
    emit_host(unit);
    if (context_dumps(cx, "source"))
        fputs(text_string(&unit->source), stdout);
    compiled->runtime = jit->runtime;
    compiled->runtime.constants =
        arena_copy(&compiled->arena, unit->constants.items, (size_t)unit->constants.count * sizeof(Value));
    compiled->runtime.caches = ARENA_ARRAY(&compiled->arena, void *, unit->cache_count);
    compiled->job = cc_start(&jit->cc, text_string(&unit->source), flags_for(unit));
    vec_push(&jit->compiling, compiled);
    text_free(&unit->source);
    vec_free(&unit->constants);
}

bool native_is_possible(Context *cx)
{
    Jit *jit = cx->jit;
    if (jit->cc_state == CC_UNKNOWN) {
        jit->cc_state = cc_is_available(&jit->cc) ? CC_USABLE : CC_UNUSABLE;
        jit->most_compiling = MAX_OF(2, pool_default_size() / 2);
    }
    return jit->cc_state == CC_USABLE && cx->options.native != NATIVE_OFF;
}

// Such a method costs little more than the call that reaches it.
static bool is_trivial(const Compiled *compiled)
{
    vec_each(block, &compiled->graph->blocks)
        vec_each(node, &block->nodes)
            if (node->op == OP_INVOKE && !block->is_cold)
                return false;
    return !compiled->graph->loops.count && compiled->code->instrs.count < TRIVIAL_CODE;
}

void native_start(Context *cx, Compiled *compiled)
{
    if (compiled->is_native_wanted || is_trivial(compiled) || !native_is_possible(cx) ||
        cx->jit->compiling.count >= cx->jit->most_compiling)
        return;
    compiled->is_native_wanted = true;
    HostUnit unit = {0};
    gather_unit(cx, &unit, compiled);
    native_submit(cx, compiled, &unit);
    vec_free(&unit.graphs);
    map_free(&unit.graph_of);
    native_collect(cx, false);
}

// Code that fails to compile stays in the VM, which gives the same answers.
static void finish(Context *cx, Compiled *compiled)
{
    Text error = {0};
    compiled->library = cc_finish(compiled->job, &error);
    compiled->job = NULL;
    compiled->native = compiled->library ? (NativeEntry)dlsym(compiled->library, NATIVE_ENTRY) : NULL;
    compiled->awaits_native = false;
    if (!compiled->native && cx->jit->cc_state == CC_USABLE) {
        fprintf(stderr, "kiln: `%s` could not be compiled to native code, so hot loops stay interpreted: %s\n",
                compiled->graph->name, text_string(&error));
        cx->jit->cc_state = CC_UNUSABLE;
    }
    text_free(&error);
}

void native_collect(Context *cx, bool waits)
{
    Jit *jit = cx->jit;
    int kept = 0;
    vec_each(compiled, &jit->compiling) {
        if (waits || cc_is_done(compiled->job))
            finish(cx, compiled);
        else
            jit->compiling.items[kept++] = compiled;
    }
    jit->compiling.count = kept;
}

void native_await(Context *cx, Compiled *compiled)
{
    Jit *jit = cx->jit;
    vec_each(other, &jit->compiling)
        if (other == compiled)
            jit->compiling.items[other_at] = vec_last(&jit->compiling);
    jit->compiling.count--;
    finish(cx, compiled);
}

void native_close(Compiled *compiled)
{
    if (compiled->job)
        cc_cancel(compiled->job);
    if (compiled->library)
        dlclose(compiled->library);
}

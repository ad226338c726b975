// jit.h: what is compiled, and when.
//
// Code starts in the VM as it was lowered. A method that is called often, or a loop
// that turns often, is inferred and optimised, and the VM runs that. If it stays
// hot, `cc` compiles the same graph in the background, and the VM switches over at
// the next call or the next turn of an outermost loop. Every tier gives the same
// answers, so timing never shows.
#pragma once

#include "emit/runtime.h"
#include "ir/graph.h"
#include "opt/infer.h"

// An optimised method or loop. It lives until teardown, since frames may still be running it after its epoch.
typedef struct Compiled {
    Code *code;               // NULL if it could not be optimised
    const struct Step *steps; // the VM's
    NativeEntry native;       // NULL until `cc` has finished
    uint32_t epoch;           // with the next, see compiled_holds
    World valid_from;
    int32_t fuel;          // roughly, the instructions that the VM may run before jit_refuel is due
    bool awaits_native;    // the VM's form would be slower than the native loops that it replaces
    bool is_native_wanted; // `cc` has been started on it
    Runtime runtime;       // what `native` is handed

    // The jit's own.
    Graph *graph;
    int *slots; // by node: its slot in `code`
    Arena arena;
    struct CompileJob *job;
    void *library;
    int refuels;
} Compiled;

// What a loop in lowered code has become, for one set of variable types.
typedef struct LoopVariant {
    Compiled *compiled;
    const Value *statics;
    Guesses guesses;
    struct LoopVariant *next;
    Type *types[]; // by variable; NULL if dead or unset
} LoopVariant;

// Kept in the `cache` of a backward jump in lowered code.
typedef struct {
    uint32_t turns;
    int variant_count;
    LoopVariant *variants;
} LoopState;

enum { HOT_CALLS = 200, HOT_TURNS = 200 };

void jit_open(Context *cx, const Runtime *runtime);  // the functions that native code may call
void jit_watch_callbacks(Context *cx, Value *error); // where a callback from C leaves its exception
void jit_close(Context *cx);

// Both give NULL if there is nothing that may run in the task's world.
Compiled *jit_method(Context *cx, Instance *instance);
Compiled *jit_loop(Context *cx, Code *code, Instance *instance, int header, const Value *slots, LoopState *state);

void jit_loop_missed(Context *cx, LoopState *state); // a global did not have the type that a variant had guessed

// Calls body(k) for k in 1:count on as many threads, and gives a Vector{Any} with the k, exception and trace of each
// call that threw. Gives nothing, having called nothing, if the calls have to be made in order.
Value jit_run_threads(Context *cx, Value body, int count);

// Picks up what `cc` has finished, and starts it on this code once that has used enough fuel.
void jit_refuel(Context *cx, Compiled *compiled);
void jit_finish(Context *cx); // waits for the compiles that have started
Type *jit_return_type(Context *cx, Value function, Type *arguments, const char *target);

static inline LoopState *loop_state(Context *cx, Instr *jump)
{
    if (!jump->cache)
        jump->cache = ARENA_NEW(&cx->arena, LoopState);
    return jump->cache;
}

// Whether it may be entered now: nothing that it assumed has changed, and the task can see every method in it.
static inline bool compiled_holds(const Context *cx, const Compiled *compiled)
{
    return compiled->epoch == cx->epoch && compiled->valid_from <= cx->task.world;
}

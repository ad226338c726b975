// fibers.c: the stacks that tasks run on, and the threads of a threaded loop.
// Which task runs next is decided in lib/Base/tasks.
//
// A fiber exists from its task's first turn until its last. The library holds it as a
// plain pointer, so that a suspended switch owns no reference.
#include "builtins/arguments.h"
#include "builtins/builtins.h"

#include "jit/jit.h"
#include "object/error.h"
#include "support/stack.h"
#include "vm/frame.h"

// Recursion stops short of the reserve, which is for C functions that do not check.
enum { FIBER_STACK = 16 << 20, FIBER_RESERVE = 2 << 20, MOST_SPARE = 16 };

typedef struct Fiber {
    struct Fibers *all;
    Stack stack;
    TaskState state; // while suspended
    Value function;
} Fiber;

typedef struct Fibers {
    Context *cx;
    Fiber root, *running;
    Map live;           // each fiber to itself
    VEC(Fiber *) spare; // finished, and kept for their stacks
} Fibers;

static void fiber_free(Fiber *fiber)
{
    stack_destroy(&fiber->stack);
    free(fiber);
}

// A task that never finished still holds what its frames refer to.
static void abandon(Context *cx, Fiber *fiber)
{
    for (Frame *frame = fiber->state.frame; frame; frame = frame->caller)
        release_all(cx, frame->slots, frame->code->slot_names.count);
    release(cx, fiber->function);
    fiber_free(fiber);
}

void fibers_close(Context *cx)
{
    Fibers *all = cx->fibers;
    if (!all)
        return;
    map_each(Fiber, fiber, &all->live)
        if (fiber != &all->root && fiber != all->running)
            abandon(cx, fiber);
    vec_each(fiber, &all->spare)
        fiber_free(fiber);
    vec_free(&all->spare);
    map_free(&all->live);
    free(all);
    cx->fibers = NULL;
}

static Fibers *fibers_of(Context *cx)
{
    if (!cx->fibers) {
        Fibers *all = cx->fibers = mem_alloc(sizeof *all);
        *all = (Fibers){.cx = cx, .root = {.all = all}, .running = &all->root};
        map_put(&all->live, &all->root, &all->root);
    }
    return cx->fibers;
}

// NULL unless the value points to a live fiber.
static Fiber *fiber_at(Context *cx, Value value)
{
    return value.type == cx->types.BytePtr && value.pointer ? map_get(&fibers_of(cx)->live, value.pointer) : NULL;
}

// fiber_current()
static Value fiber_current(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    return value_pointer(cx, fibers_of(cx)->running);
}

static void take_turn(Fiber *fiber)
{
    fiber->all->running = fiber;
    fiber->all->cx->task = fiber->state;
}

// The function catches its task's exceptions. If one still gets out, the root fiber takes over.
static void fiber_main(void *argument)
{
    Fiber *fiber = argument;
    Fibers *all = fiber->all;
    Context *cx = all->cx;
    Value result = vm_call_latest(cx, &fiber->function, 1);
    Fiber *next = fiber_at(cx, result);
    release(cx, result.type ? result : exception_take(cx));
    release(cx, fiber->function);
    next = next ? next : &all->root;
    map_remove(&all->live, fiber);
    if (all->spare.count == MOST_SPARE)
        fiber_free(vec_pop(&all->spare));
    vec_push(&all->spare, fiber);
    take_turn(next);
    stack_exit(&fiber->stack, &next->stack);
}

// fiber_new(f) gives a fiber that will call f(), and then switch to the fiber that f returns.
static Value fiber_new(Context *cx, const Value *args, int count)
{
    (void)count;
    Fibers *all = fibers_of(cx);
    Fiber *fiber = all->spare.count ? vec_pop(&all->spare) : mem_alloc(sizeof *fiber);
    if (!fiber->stack.low && !stack_create(&fiber->stack, FIBER_STACK)) {
        free(fiber);
        return throw_new(cx, "OutOfMemoryError", NULL, 0);
    }
    fiber->all = all;
    fiber->function = retain(args[0]);
    fiber->state = (TaskState){.stack_limit = fiber->stack.low + FIBER_RESERVE, .world = cx->world};
    stack_prepare(&fiber->stack, fiber_main, fiber);
    map_put(&all->live, fiber, fiber);
    return value_pointer(cx, fiber);
}

// fiber_switch(fiber) returns when something switches back.
static Value fiber_switch(Context *cx, const Value *args, int count)
{
    (void)count;
    Fiber *next = fiber_at(cx, args[0]);
    if (!next)
        return throw_message(cx, "ArgumentError", "not a live fiber");
    Fiber *self = next->all->running;
    if (next != self) {
        self->state = cx->task;
        take_turn(next);
        stack_switch(&self->stack, &next->stack);
    }
    return value_nothing(cx);
}

// thread_count() is Threads.nthreads().
static Value thread_count(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    return value_int(cx, cx->options.threads);
}

// run_on_pool(body, n): see jit_run_threads.
static Value run_on_pool(Context *cx, const Value *args, int count)
{
    (void)count;
    bool is_team = args[1].type == cx->types.Int64 && args[1].integer > 1 && args[1].integer <= cx->options.threads;
    return is_team ? jit_run_threads(cx, args[0], (int)args[1].integer) : value_nothing(cx);
}

// pool_thread() is the k of the call that run_on_pool is making, which only code compiled for the pool can be in.
static Value pool_thread(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    return value_nothing(cx);
}

void fibers_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"fiber_current", fiber_current, 0, 0, FX_ANY, NULL, 0},
        {"fiber_new", fiber_new, 1, 1, FX_ANY, NULL, 0},
        {"fiber_switch", fiber_switch, 1, 1, FX_ANY, "Nothing", 0},
        {"run_on_pool", run_on_pool, 2, 2, FX_ANY, NULL, 0},
        {"pool_thread", pool_thread, 0, 0, FX_READS, "Nothing", 0},
        {"thread_count", thread_count, 0, 0, FX_READS, "Int64", 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}

// engine.c: opening and closing the layers in order, and moving onto the context's own stack.
#include "builtins/engine.h"

#include "builtins/builtins.h"
#include "load/image.h"
#include "load/load.h"
#include "vm/vm.h"

// Recursion stops short of the reserve, which is for C functions that do not check.
enum { STACK_SIZE = 64 << 20, STACK_RESERVE = 2 << 20 };

bool engine_open(Engine *engine)
{
    *engine = (Engine){0};
    if (!stack_create(&engine->stack, STACK_SIZE))
        return false;
    Context *cx = engine->cx = context_new();
    mem_refill_reserve();
    vm_open(cx);
    loader_open(cx);
    builtins_open(cx);
    return true;
}

void engine_run(Engine *engine, void (*function)(void *), void *argument)
{
    if (engine->is_running) {
        function(argument);
        return;
    }
    engine->is_running = true;
    engine->cx->task.stack_limit = engine->stack.low + STACK_RESERVE;
    mem_watch(&engine->cx->attention, ATTENTION_MEMORY);
    stack_call(&engine->stack, function, argument);
    mem_watch(NULL, 0);
    engine->cx->task.stack_limit = NULL;
    engine->is_running = false;
}

int64_t engine_close(Engine *engine)
{
    Context *cx = engine->cx;
    builtins_close(cx);
    loader_close(cx);
    vm_close(cx);
    if (cx->image)
        image_close(cx);
    int64_t leaked = context_free(cx);
    stack_destroy(&engine->stack);
    return leaked;
}

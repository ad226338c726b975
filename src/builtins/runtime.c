// runtime.c: opening and closing the layers in order, and moving onto the context's own stack.
#include "builtins/runtime.h"

#include "builtins/builtins.h"
#include "load/image.h"
#include "load/load.h"
#include "vm/vm.h"

// Recursion stops short of the reserve, which is for C functions that do not check.
enum { STACK_SIZE = 64 << 20, STACK_RESERVE = 2 << 20 };

bool runtime_open(Runtime *runtime)
{
    *runtime = (Runtime){0};
    if (!stack_create(&runtime->stack, STACK_SIZE))
        return false;
    Context *cx = runtime->cx = context_new();
    mem_refill_reserve();
    vm_open(cx);
    loader_open(cx);
    builtins_open(cx);
    return true;
}

void runtime_run(Runtime *runtime, void (*function)(void *), void *argument)
{
    if (runtime->is_running) {
        function(argument);
        return;
    }
    runtime->is_running = true;
    runtime->cx->task.stack_limit = runtime->stack.low + STACK_RESERVE;
    mem_watch(&runtime->cx->attention, ATTENTION_MEMORY);
    stack_call(&runtime->stack, function, argument);
    mem_watch(NULL, 0);
    runtime->cx->task.stack_limit = NULL;
    runtime->is_running = false;
}

int64_t runtime_close(Runtime *runtime)
{
    Context *cx = runtime->cx;
    builtins_close(cx);
    loader_close(cx);
    vm_close(cx);
    if (cx->image)
        image_close(cx);
    int64_t leaked = context_free(cx);
    stack_destroy(&runtime->stack);
    return leaked;
}

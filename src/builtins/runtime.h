// runtime.h: a context with every layer opened, and the stack that its Julia code runs on.
#pragma once

#include "object/context.h"
#include "support/stack.h"

typedef struct {
    Context *cx;
    Stack stack;
    bool is_running; // so a callback that calls in again stays on the stack that it is on
} Runtime;

bool runtime_open(Runtime *runtime); // with no library yet; false if there is no memory for the stack
void runtime_run(Runtime *runtime, void (*function)(void *), void *argument);
int64_t runtime_close(Runtime *runtime); // how many objects had leaked

// engine.h: a context with every layer opened, and the stack that its Julia code runs on.
#pragma once

#include "object/context.h"
#include "support/stack.h"

typedef struct {
    Context *cx;
    Stack stack;
    bool is_running; // so a callback that calls in again stays on the stack that it is on
} Engine;

bool engine_open(Engine *engine); // with no library yet; false if there is no memory for the stack
void engine_run(Engine *engine, void (*function)(void *), void *argument);
int64_t engine_close(Engine *engine); // how many objects had leaked

// vm.h: running Julia code.
#pragma once

#include "ir/code.h"

void vm_open(Context *cx); // registers the primitives and sets Hooks.call
void vm_close(Context *cx);

Value vm_call(Context *cx, const Value *args, int count);        // args[0] is the function
Value vm_call_latest(Context *cx, const Value *args, int count); // in the latest world
Instance *vm_dispatch(Context *cx, const Value *args, int count);
Value vm_invoke(Context *cx, Instance *instance, const Value *args, int count);
Value vm_run_toplevel(Context *cx, Code *code); // in the latest world

// Does what Context.attention asks for: finalizers, the cycle pass, an interrupt. False if that threw.
bool vm_attend(Context *cx);
bool vm_attend_quietly(Context *cx);         // the same, but finalizers go on waiting
void vm_finalize(Context *cx, Value object); // runs its finalizers now, and forgets them

// The exception that a running `catch` block is handling, and its trace; both borrowed. The innermost block has
// `depth` 0. False if there is none.
bool vm_handled_exception(Context *cx, int depth, Value *exception, Value *trace);
// Replaces the context's trace by the running frames, innermost first.
void vm_backtrace(Context *cx);

// frame.h: what the files of the VM share.
#pragma once

#include "jit/jit.h"
#include "vm/vm.h"

typedef struct Frame {
    struct Frame *caller;
    Code *code;
    Value *slots;
    Instance *instance;        // what lowered code is running as; NULL at top level
    struct Compiled *compiled; // what `code` belongs to, if it is optimised
    Instr *pc;
    bool is_traced; // an optimised loop of this frame has already added it to the trace
} Frame;

// Runs the frame's code to its end. The slots are the caller's to release.
Value frame_run(Context *cx, Frame *frame);

Value call_cached(Context *cx, const Value *args, int count, void **cache); // borrows them

void frame_trace(Context *cx, const Frame *frame); // adds its place to the trace

Value run_compiled(Context *cx, Compiled *compiled, Value *args, int count); // takes them over

// These take over the references in `args`. `cache` remembers a call site's last answer, and may be NULL.
Value call_owned(Context *cx, Value *args, int count, void **cache);
Value invoke_owned(Context *cx, Instance *instance, Value *args, int count);

static inline void release_all(Context *cx, const Value *values, int count)
{
    for (int i = 0; i < count; i++)
        release(cx, values[i]);
}

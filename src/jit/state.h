// state.h: what the files of the jit share.
#pragma once

#include "device/cpu/cc.h"
#include "emit/emit.h"
#include "jit/jit.h"
#include "opt/infer.h"

typedef struct Jit {
    Inference inference;
    bool has_inference;
    bool stays_plain; // host code is never optimised, which gives tests a tier to compare the others with
    int users;        // of the inference; generators and folded calls run Julia code meanwhile
    Runtime runtime;
    Compiler cc;
    enum { CC_UNKNOWN, CC_USABLE, CC_UNUSABLE } cc_state;
    int most_compiling;                  // at once
    VEC(Compiled *) compiled, compiling; // all of them, and those that `cc` is working on
    Map kernels;                         // an Instance to its latest Kernel
    VEC(struct Kernel *) all_kernels;    // with variants and outdated ones, which a fault record may still name
    struct Team *team;
    Map threaded_bodies; // by Instance
    Map warned;          // places that have had their warning
} Jit;

// ---- jit.c
// The current epoch's inference. Each begin has an end.
Inference *inference_begin(Context *cx);
void inference_end(Context *cx);
void dump_spec(Context *cx, const Spec *spec);

bool may_optimise(const Context *cx);
Compiled *compiled_new(Context *cx);
Compiled *optimise_method(Context *cx, Instance *instance); // never NULL

// ---- nesting.c
// Whether the VM would have to run loops of the optimised code that are native where they came from.
bool replaces_native_loop(const Compiled *compiled, const Spec *spec);
// Whether it has dynamic calls in its loops, one of which has none when it is compiled on its own.
bool loses_types(Context *cx, const Compiled *compiled, const Spec *spec);
// Makes what is round a hot loop hot too, if that is small. `header` is a block; `instance` may be NULL.
void heat_surroundings(Context *cx, Code *code, Instance *instance, int header);

// ---- native.c
bool native_is_possible(Context *cx);
void native_start(Context *cx, Compiled *compiled); // unless it is trivial, or enough compiles are running
void native_submit(Context *cx, Compiled *compiled, HostUnit *unit); // emits the unit, and starts `cc` on it
void native_collect(Context *cx, bool waits);                        // loads what has been compiled
void native_await(Context *cx, Compiled *compiled);
void native_close(Compiled *compiled);

// ---- threads.c
void threads_close(Jit *jit);

// ---- kernel.c
const Call *infer_launch(Inference *in, Type *const *types, int count, Side side);
void kernel_build(Inference *in, Arena *arena, Spec *spec, Graphs *graphs); // optimised; the kernel's own is the first
void kernels_close(Jit *jit);

// kernel_code.h: what the jit keeps of a kernel, to word its errors and to make variants of it.
#pragma once

#include "jit/kernel.h"
#include "jit/state.h"
#include "opt/ranges.h"

enum { REMEMBERED_LAUNCHES = 16 };

// Launches whose sizes and integer arguments are within `box` use `kernel`.
typedef struct {
    Range *box; // Inputs.indices, then one for each parameter, then one for each address test
    Kernel *kernel;
    Footprint *footprints; // of such launches
    bool has_footprints;
} KnownLaunch;

struct KernelCode {
    Arena arena;
    KernelUnit unit;
    const Graph *graph; // the unit's first, before any polls

    // Of the general kernel.
    VEC(Kernel *) variants;
    KnownLaunch known[REMEMBERED_LAUNCHES];
    int analyses;
    bool has_been_launched;
    Nodes address_tests;

    // Of a variant.
    int block_size[3];
    bool is_vast;
    uint8_t *claims;
    Kernel *for_separate_arrays; // the same, but free to move loads past stores
};

Kernel *kernel_new(Context *cx, Instance *launched, uint32_t epoch);
void kernel_generate(Context *cx, Kernel *kernel); // from its unit's graphs
bool graph_may_wait(const Graph *graph);           // for another thread, in a loop on an atomic

Nodes find_address_tests(const Graph *graph);
Value launch_value(Context *cx, const Node *node, const Value *args); // of a scalar parameter, or such a test
bool loads_after_storing(const Graph *graph);
bool writes_are_separate(const Kernel *kernel, const Footprint *footprints, const Value *args);

// emit.h: from optimised graphs to C and CUDA C.
#pragma once

#include "ir/lockstep.h"

typedef VEC(Graph *) Graphs;
typedef VEC(Value) Constants;

// Host code: graphs[0], which NATIVE_ENTRY runs, and callees that it may call directly.
typedef struct {
    Graphs graphs;
    Map graph_of;        // an Instance to its Graph among those
    const int *slots;    // the VM slot of each node of graphs[0], for resuming; may be NULL
    bool shares_objects; // it runs on several threads at once

    Text source;
    Constants constants; // for Runtime.constants
    int cache_count;
} HostUnit;

void emit_host(HostUnit *unit);

typedef enum { SCRATCH_UNUSED, SCRATCH_RECYCLED, SCRATCH_GROWS } ScratchUse;

typedef struct {
    Graphs graphs; // the kernel first, then what it calls
    const char *name;
    bool is_convergent;
    bool has_separate_arrays; // what is written through one parameter is reached through no other
    bool is_watched;          // by --check
    const Lockstep *lockstep; // for the CPU; may be NULL

    Text source;
    Constants handles; // a string, symbol or type in a kernel is its place in here
    Nodes raises;      // by throw site
    Nodes watched;     // by action number, in the graphs' arena
    size_t static_shared_bytes;
    ScratchUse scratch;
} KernelUnit;

void emit_kernel(KernelUnit *unit);

// A throw's values follow one another in the fault's payload, each at the start of a word. This moves `words` past one,
// and gives its size there, which is 0 for a constant and for what does not fit.
size_t payload_take(const Node *leaf, size_t *words);

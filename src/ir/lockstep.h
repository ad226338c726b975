// lockstep.h: a plan for running a CPU kernel's threads together, so that the C compiler can vectorise them.
//
// A group of threads (one row of a block, or the whole block if there are barriers)
// walks the kernel's "spine" once: the blocks that all of its live threads go through.
// What is the same for all threads is computed there, once. The rest is cut into
// segments, and each segment is a loop over the threads. Where threads take different
// ways, that stretch stays inside one such loop.
//
// A test that is convex in the thread's x index holds for a whole interval of threads
// if it holds at both ends. Such tests leave the loops: a guard shrinks the interval of
// live threads, and a bounds check is made at the two ends only.
#pragma once

#include "ir/graph.h"

typedef enum {
    VALUE_UNIFORM, // the same for the whole group
    VALUE_AFFINE,  // uniform, plus a uniform multiple of x
    VALUE_DERIVED, // some other pure function of uniform values and the thread's index
    VALUE_VARYING,
} ValueClass;

// How a block of the spine ends.
typedef enum {
    STEP_TOGETHER, // a jump, a return, or a uniform branch
    STEP_CHECK,    // one side throws, and the test is made before the segment's loop
    STEP_CHECK_EACH,
    STEP_GUARD,  // threads that take one side are done
    STEP_MASK,   // the same, for threads that need not form an interval
    STEP_SKIP,   // threads that take one side wait at `meeting`, which that side leads straight to
    STEP_STRIDE, // threads that take one side have left a loop, and wait for the others
    STEP_APART,  // each thread goes its own way until `meeting`
} Step;

typedef struct {
    bool is_apart; // not on the spine
    bool is_forced_apart;
    bool starts_segment;
    bool has_work;    // of a segment's first block: its loop has something to do
    bool is_rejoined; // threads that skipped to here are live again: all that were at its dominator
    bool takes_turns; // of a grid-stride loop's header: the interleaved blocks each have a turn here
    bool races_ahead; // of a preheader: its loop, though apart, first takes what turns it can in vectors
    Step step;
    int onward;          // the side that goes on, for a check, guard, skip or stride
    Block *meeting;      // NULL for the kernel's end
    Block *last_skipped; // the meeting's predecessor on the side that skips
    Block *segment;      // the first block of the segment that holds it
} BlockPlan;

typedef struct Lockstep {
    const Graph *graph;
    int size[3];            // of a thread block
    bool is_by_row;         // otherwise the group is a block of several rows, and there are no guards
    bool has_mask;          // the group is a block, and each thread has a mark that says whether it is live
    int fused_blocks;       // a row runs on through up to this many blocks
    int interleaved_blocks; // how many neighbours should take turns on one core
    size_t thread_bytes;    // of the stack, for what each thread keeps
    uint8_t *classes;       // ValueClass, by node
    bool *is_kept;          // by node: another segment needs it, so it has an array with an element for each thread
    bool *is_summed;        // by node: an atomic addition that the group adds up first, and then makes once
    BlockPlan *blocks;
    const struct Lockstep *interior; // a quicker form for most of a row, or NULL: see opt/interior.c
} Lockstep;

// An interior is offered the threads from this index on. It takes those that get to its `commit`.
enum { INDEX_FIRST_OFFERED = KERNEL_INDEX_COUNT };

static inline bool is_device_call(const Node *node, const char *name)
{
    return node->op == OP_DEVICE_CALL && strcmp(node_arg(node, 0)->value.symbol->text, name) == 0;
}

// Whether it reads or writes the thread's random state.
static inline bool uses_generator(const Node *node)
{
    return is_device_call(node, "state") || is_device_call(node, "set_state");
}

// The most threads in a group.
static inline int lockstep_width(const Lockstep *plan)
{
    return plan->size[0] * (plan->is_by_row ? plan->fused_blocks : plan->size[1] * plan->size[2]);
}

static inline ValueClass value_class(const Lockstep *plan, const Node *node)
{
    return node->block ? plan->classes[node->id] : VALUE_UNIFORM;
}

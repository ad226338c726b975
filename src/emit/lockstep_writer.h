// lockstep_writer.h: what the files that print a kernel in lockstep share.
#pragma once

#include "emit/emitter.h"

enum { ARRAY_MULTIPLE = 32 }; // the arrays have room for whole warps

typedef struct {
    Emitter *e;
    const Lockstep *plan;
    int *ready_in; // by node: the latest scope in which its variable was brought up to date
    int scope;
    const Block *segment; // whose loop is being written; NULL outside loops
    Blocks *members;      // by a segment's first block: all of its blocks
    Blocks *rejoined;     // by block: those that it dominates at once, at which its threads are live again
} Writer;

static inline const BlockPlan *plan_of(const Writer *w, const Block *block)
{
    return &w->plan->blocks[block->id];
}

static inline const char *thread_number(const Writer *w)
{
    const int *size = w->plan->size;
    return w->plan->is_by_row ? "x" : formatted(w->e, "(x + %d * (y + %d * z))", size[0], size[1]);
}

static inline const char *element(const Writer *w, const Node *node)
{
    return formatted(w->e, "each%d[%s]", node->id, thread_number(w));
}

// ---- lockstep.c
void fetch_value(Writer *w, const Node *node); // brings a value's variable up to date for thread `x`
void fetch_inputs(Writer *w, const Block *block);
void emit_for_thread(Writer *w, const Node *node);

// ---- lockstep_tests.c
void emit_check(Writer *w, const Block *block);
void emit_guard(Writer *w, const Block *block);

// ---- lockstep_race.c
void emit_race(Writer *w, const Block *preheader);

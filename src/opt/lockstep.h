// lockstep.h: the stages of planning for lockstep, which plan_lockstep calls, and what they share.
#pragma once

#include "opt/passes.h"
#include "opt/ranges.h"

// Gives `plan` an interior if that would run better. `launch` is a typical one, with exact parameters.
void plan_interior(Lockstep *plan, const Inputs *launch);

ValueClass pure_class(const Lockstep *plan, const Node *node); // given its operands' classes, for a node with no effect
// Whether the threads for which `test` is `truth` form an interval.
bool is_convex(const Lockstep *plan, const Node *test, bool truth);

bool can_race(const Loop *loop);
void find_summed_atomics(Lockstep *plan);

// Splits blocks wherever a segment may have to begin. Gives, by node, whether one should end there.
const bool *prepare_for_lockstep(Graph *graph);

void find_segments(Lockstep *plan, const bool *ends_segment); // once classes and steps have settled

// Fills in what is kept, fused and interleaved. False if the kept values would not fit a stack.
bool size_lockstep(const Graph *graph, Lockstep *plan);
bool size_interior(Lockstep *plan, Lockstep *interior); // the same, for two forms that must share a row

static inline BlockPlan *plan_of(const Lockstep *plan, const Block *block)
{
    return &plan->blocks[block->id];
}

static inline bool is_header(const Block *block)
{
    return block->loop && block->loop->header == block;
}

// A barrier or a shuffle, which every thread must reach before any goes on.
static inline bool is_meeting(const Node *node)
{
    return node->effects & FX_CONVERGENT;
}

static inline bool is_division(const Node *node)
{
    return node->op == OP_DIV_INT || node->op == OP_REM_INT;
}

static inline bool is_costly_maths(const Node *node)
{
    const char *name = node->op == OP_MATH ? node_arg(node, 0)->value.symbol->text : NULL;
    return name && strcmp(name, "fabs") != 0 && strcmp(name, "fma") != 0 && strcmp(name, "sqrt") != 0;
}

static inline bool has_effects(const Block *block)
{
    vec_each(node, &block->nodes)
        if (!is_meeting(node) && node->effects & (FX_WRITES | FX_THROWS))
            return true;
    return false;
}

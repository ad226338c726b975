// lockstep.h: the three stages of planning for lockstep: preparing the graph, finding its segments, and sizing them.
#pragma once

#include "opt/passes.h"

// Splits blocks wherever a segment may have to begin. Gives, by node, whether one should end there.
const bool *prepare_for_lockstep(Graph *graph);

// Fills in what is kept, fused and interleaved. False if the kept values would not fit a stack.
bool size_lockstep(const Graph *graph, Lockstep *plan);

static inline bool is_header(const Block *block)
{
    return block->loop && block->loop->header == block;
}

// A barrier or a shuffle, which every thread must reach before any goes on.
static inline bool is_meeting(const Node *node)
{
    return node->effects & FX_CONVERGENT;
}

static inline bool has_effects(const Block *block)
{
    vec_each(node, &block->nodes)
        if (!is_meeting(node) && node->effects & (FX_WRITES | FX_THROWS))
            return true;
    return false;
}

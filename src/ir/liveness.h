// liveness.h: which nodes' values are still needed where.
#pragma once

#include "ir/graph.h"
#include "support/bitset.h"

typedef struct {
    Nodes crossing;         // phis, and the nodes that are used by a phi or outside their own block
    int *place;             // by node: 1 + where it is in `crossing`, or 0
    Bits *entering;         // by block: needed once its phis have their values
    Bits *leaving;          // by block: needed by a successor or its phis
    const Node **last_user; // by node that is not crossing: the one that reads it last, or NULL
} Liveness;

Liveness liveness_of(Arena *arena, const Graph *graph);
Liveness uses_of(Arena *arena, const Graph *graph); // without the sets, which grow as blocks times nodes

static inline bool is_live(const Liveness *liveness, const uint64_t *set, const Node *node)
{
    return liveness->place[node->id] && bits_has(set, liveness->place[node->id] - 1);
}

// Whether nothing needs `node` after `user` has read it.
bool dies_at(const Liveness *liveness, const Node *node, const Node *user);

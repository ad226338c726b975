// passes.h: the optimisations on a graph. Each needs an analysed graph and leaves one.
#pragma once

#include "ir/lockstep.h"

void graph_optimise(Graph *graph); // the whole pipeline, on a graph fresh from the builder

// A copy of a kernel for launches with this size of block, for which `claims` (opt/ranges.h) hold.
Graph *graph_specialise(const Graph *graph, Arena *arena, const int *block_size, const uint8_t *claims);
// Also rewrites the graph, which stays good without the plan. NULL if its threads can't run in lockstep.
Lockstep *plan_lockstep(Graph *graph, const int *block_size);

// An equal node that is simpler, or `node` itself, whose operands may have been rewritten.
Node *node_simplify(Graph *graph, Node *node);

void clean_control_flow(Graph *graph); // also analyses
void number_values(Graph *graph);
void remove_dead_nodes(Graph *graph);
void hoist_invariants(Graph *graph);
void flatten_branches(Graph *graph);
void use_ranges(Graph *graph);
void outline_throws(Graph *graph);
void find_local_objects(Graph *graph);

// Whether running `node` may change what the OP_READ_FIELD `read` gives.
bool node_clobbers(const Node *node, const Node *read);

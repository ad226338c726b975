// passes.h: the optimisations on a graph. Each needs an analysed graph and leaves one.
#pragma once

#include "ir/lockstep.h"

void graph_optimise(Graph *graph); // the whole pipeline, on a graph fresh from the builder

// A copy of a kernel for launches with this size of block, for which `claims` (opt/ranges.h) hold.
Graph *graph_specialise(const Graph *graph, Arena *arena, const int *block_size, const uint8_t *claims);
// Also rewrites the graph, which stays good without the plan. NULL if its threads can't run in lockstep.
Lockstep *plan_lockstep(Graph *graph, const int *block_size);

bool uses_only_global_index(const Graph *graph, int axis, int block_size);

// The launch then needs only one in `factor` of its blocks along `axis`, and passes their true number as the
// parameter whose index is GRID_PARAMETER. `usual` has the claims for one typical thread.
typedef struct {
    int axis, factor;
} Coarsening;
enum { GRID_PARAMETER = -1 };
Coarsening coarsen(Graph *graph, int axis, int block_size, const uint8_t *usual);

void graph_tidy(Graph *graph, const char *stage); // after a rewrite, which --dump knows by that name

// An equal node that is simpler, or `node` itself, whose operands may have been rewritten.
Node *node_simplify(Graph *graph, Node *node);

bool clean_control_flow(Graph *graph); // false if it found nothing to do
void number_values(Graph *graph);
void remove_dead_nodes(Graph *graph);
void hoist_invariants(Graph *graph);
void flatten_branches(Graph *graph);
void use_ranges(Graph *graph);
void strip_loops(Graph *graph);
void version_loops(Graph *graph); // the graph then needs tidying
void outline_throws(Graph *graph);
void find_local_objects(Graph *graph);

// These come last, since analysing the graph forgets their marks.
void find_brief_loops(const Graph *graph);
void find_finalizing_loops(const Graph *graph);
void find_polled_loops(const Graph *graph, bool counts_are_modest); // none at run time is over MANY_TURNS
enum { MANY_TURNS = 1 << 27 };

// Whether running `node` may change what `read`, of a field or a global, gives.
bool node_clobbers(const Node *node, const Node *read);
bool any_clobbers(const Nodes *writers, const Node *read);
void note_writer(Nodes *writers, Node *node); // adds it, if it may clobber what no other in the list does

// passes.h: the optimisations on a graph. Each needs an analysed graph and leaves one.
#pragma once

#include "ir/graph.h"

void graph_optimise(Graph *graph); // the whole pipeline, on a graph fresh from the builder

// An equal node that is simpler, or `node` itself, whose operands may have been rewritten.
Node *node_simplify(Graph *graph, Node *node);

void clean_control_flow(Graph *graph); // also analyses
void number_values(Graph *graph);
void remove_dead_nodes(Graph *graph);
void hoist_invariants(Graph *graph);
void outline_throws(Graph *graph);
void find_local_objects(Graph *graph);

// Whether running `node` may change what the OP_READ_FIELD `read` gives.
bool node_clobbers(const Node *node, const Node *read);

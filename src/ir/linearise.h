// linearise.h: from an optimised graph back to Code, for the VM.
//
// Operands are only slots and constants. An instruction that needs more than its
// operands has its Node in `cache`, and a backward jump has its Loop.
#pragma once

#include "ir/graph.h"

// `*slots` receives the slot of each node, by id. Those of nodes that outlive their block are not shared.
Code *graph_linearise(Graph *graph, int **slots);

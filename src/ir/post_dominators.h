// post_dominators.h: for each block, the nearest one that every way from it to the graph's end goes through.
#pragma once

#include "ir/graph.h"

// `ways` says, by block, which of its edges count. `post` is by block too, with NULL for the end itself. A loop with no
// way out is given one from its header.
void find_post_dominators(const Graph *graph, bool (*ways)[2], Block **post);

// ranges.h: bounds on a graph's integers, and what follows from them.
//
// The same analysis runs with nothing known of the inputs, and at a kernel's launch
// with its actual sizes. In the second case it usually proves every bounds check.
#pragma once

#include "ir/graph.h"

typedef struct {
    __int128 low, high; // empty if low > high
} Range;

typedef struct {
    const Range *params;               // in the order of Graph.params; NULL if nothing is known
    Range indices[KERNEL_INDEX_COUNT]; // of Core.kernel_index
    Nodes tests;                       // other nodes whose values are known
    const Range *answers;
} Inputs;

Inputs inputs_unknown(void);
bool type_has_range(const Type *type);
Range range_of_type(const Type *type);

// What holds of one node. Claims that hold for some inputs also hold for any narrower ones.
enum {
    CLAIM_TRUE = 1, // of a comparison, or of the condition of a branch or select
    CLAIM_FALSE = 2,
    CLAIM_EXACT = 4,              // the arithmetic does not wrap, or the cast keeps the value
    CLAIM_FITS_32 = 8,            // its operands and result fit an Int32
    CLAIM_NONNEGATIVE = 16,       // a division's operands
    CLAIM_NEVER_RUNS = UINT8_MAX, // so that every other claim holds
};

void find_claims(const Graph *graph, const Inputs *inputs, uint8_t *claims); // one for each node, by id
void apply_claims(Graph *graph, const uint8_t *claims);                      // the graph then needs tidying

// The bytes that a kernel may touch through one parameter, counted from that pointer.
typedef struct {
    Range bytes;
    bool is_written;
} Footprint;

// One for each parameter. False if the kernel reaches memory in any other way.
bool find_footprints(const Graph *graph, const Inputs *inputs, Footprint *footprints);

// intervals.h: arithmetic on Ranges.
#pragma once

#include "opt/ranges.h"

typedef __int128 Wide;

static const Range empty = {1, 0};
static const Range unbounded = {-((Wide)1 << 100), (Wide)1 << 100}; // beyond every type, and safe to add to

static inline bool is_empty(Range r)
{
    return r.low > r.high;
}

static inline Range hull(Range a, Range b)
{
    return is_empty(a) ? b : is_empty(b) ? a : (Range){MIN_OF(a.low, b.low), MAX_OF(a.high, b.high)};
}

static inline Range overlap(Range a, Range b)
{
    return (Range){MAX_OF(a.low, b.low), MIN_OF(a.high, b.high)};
}

static inline bool is_within(Range a, Range b)
{
    return b.low <= a.low && a.high <= b.high;
}

// The true result of an integer op on two ranges that are not empty, which may be outside the node's type.
Range range_binary(const Node *node, Range x, Range y);

// What is left of operand `side` of a comparison that has come out as `truth`.
Range range_compared(Op op, int side, bool truth, Range own, Range other);

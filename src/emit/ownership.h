// ownership.h: which references in native host code need a count of their own.
#pragma once

#include "ir/liveness.h"

typedef struct {
    int *places; // by node: 1 + where the function keeps its count, or 0 if it is borrowed
    int place_count;
} Ownership;

Ownership ownership_of(Arena *arena, const Graph *graph, const Liveness *liveness);

bool access_is_boxed(const Node *access); // whether the field or element that it reads or writes is a Value
bool loop_is_polled(const Loop *loop);    // whether each turn is a safe point

static inline bool is_object(const Type *type)
{
    return type->is_concrete && !type->is_bits && type->storage == STORED_COUNTED;
}

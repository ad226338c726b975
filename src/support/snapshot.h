// snapshot.h: maps from small numbers to pointers that never change. Setting a key gives a new map, which shares
// most of its memory with the old one. {0} is an empty map.
#pragma once

#include "support/memory.h"

enum { SNAPSHOT_BITS = 3, SNAPSHOT_WIDTH = 1 << SNAPSHOT_BITS };

// A tree in which each level takes some bits of the key.
typedef struct {
    const void *root;
    int bits; // of the keys that it has room for
} Snapshot;

Snapshot snapshot_with(Arena *arena, Snapshot map, int key, const void *value);

static inline const void *snapshot_get(Snapshot map, int key) // NULL if absent
{
    const void *part = key >> map.bits ? NULL : map.root;
    for (int bits = map.bits; part && bits; bits -= SNAPSHOT_BITS)
        part = ((const void *const *)part)[key >> (bits - SNAPSHOT_BITS) & (SNAPSHOT_WIDTH - 1)];
    return part;
}

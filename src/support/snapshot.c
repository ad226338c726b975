#include "support/snapshot.h"

static const void *part_with(Arena *arena, const void *part, int bits, int key, const void *value)
{
    if (!bits)
        return value;
    size_t size = SNAPSHOT_WIDTH * sizeof(void *);
    const void **copy = part ? arena_copy(arena, part, size) : arena_alloc(arena, size);
    const void **place = &copy[key >> (bits - SNAPSHOT_BITS) & (SNAPSHOT_WIDTH - 1)];
    *place = part_with(arena, *place, bits - SNAPSHOT_BITS, key, value);
    return copy;
}

Snapshot snapshot_with(Arena *arena, Snapshot map, int key, const void *value)
{
    for (; key >> map.bits; map.bits += SNAPSHOT_BITS)
        map.root = part_with(arena, NULL, SNAPSHOT_BITS, 0, map.root);
    return (Snapshot){part_with(arena, map.root, map.bits, key, value), map.bits};
}

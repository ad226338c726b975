// bitset.h: sets of small numbers, as arrays of words whose length the caller knows.
#pragma once

#include "support/memory.h"

typedef uint64_t *Bits;

static inline int bits_words(int count)
{
    return (count + 63) / 64;
}

static inline Bits bits_new(Arena *arena, int count)
{
    return ARENA_ARRAY(arena, uint64_t, bits_words(count));
}

static inline bool bits_has(const uint64_t *bits, int i)
{
    return bits[i / 64] >> (i % 64) & 1;
}

static inline void bits_add(Bits bits, int i)
{
    bits[i / 64] |= (uint64_t)1 << (i % 64);
}

static inline void bits_remove(Bits bits, int i)
{
    bits[i / 64] &= ~((uint64_t)1 << (i % 64));
}

// Adds the members of `more` that are not in `except`, which may be NULL. True if that changed anything.
static inline bool bits_merge(Bits bits, const uint64_t *more, const uint64_t *except, int count)
{
    uint64_t added = 0;
    for (int w = 0; w < bits_words(count); w++) {
        uint64_t word = more[w] & (except ? ~except[w] : UINT64_MAX);
        added |= word & ~bits[w];
        bits[w] |= word;
    }
    return added;
}

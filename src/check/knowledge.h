// knowledge.h: a map from keys to times that only ever grows by merging. NULL is the empty one.
//
// Maps never change, and share their parts. Passing one along a chain of a million threads,
// each of which adds itself, then costs a logarithm a step. Arguments are borrowed.
#pragma once

#include <stdint.h>

typedef struct Knowledge Knowledge;

uint32_t knowledge_time(const Knowledge *map, uint64_t key); // 0 if absent

// These two replace `*map` by one with the later time for each key.
void knowledge_add(Knowledge **map, uint64_t key, uint32_t time);
void knowledge_merge(Knowledge **map, Knowledge *other);

void knowledge_drop(Knowledge *map);

// table.h: hash tables. {0} is an empty one; both kinds live on the heap.
#pragma once

#include "support/memory.h"

uint64_t hash_bytes(const void *data, size_t size);

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

// A set of items that the caller hashes and compares.
typedef struct {
    struct TableEntry {
        uint64_t hash;
        void *item;
    } * entries;
    size_t count, capacity;
} Table;

typedef bool (*TableMatch)(const void *item, const void *key);

void *table_find(const Table *table, uint64_t hash, TableMatch match, const void *key); // NULL if absent
void table_add(Table *table, uint64_t hash, void *item);                                // `item` is not NULL
void table_free(Table *table);

// The table must not grow meanwhile.
#define table_each(T, each, table)                                                                                     \
    for (size_t each##_at = 0; each##_at < (table)->capacity; each##_at++)                                             \
        for (T *each = (table)->entries[each##_at].item; each; each = NULL)

// From a pointer (not NULL) to a pointer. An absent key maps to NULL.
typedef struct {
    struct MapEntry {
        const void *key;
        void *value;
    } * entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, const void *key);
void map_put(Map *map, const void *key, void *value);
void map_remove(Map *map, const void *key);
void map_free(Map *map);

#define map_each(T, each, map)                                                                                         \
    for (size_t each##_at = 0; each##_at < (map)->capacity; each##_at++)                                               \
        for (T *each = (map)->entries[each##_at].value; each; each = NULL)

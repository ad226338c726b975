// table.c: open addressing with linear probing, at most half full.
#include "support/table.h"

#include <xxhash.h>

uint64_t hash_bytes(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

void *table_find(const Table *table, uint64_t hash, TableMatch match, const void *key)
{
    if (!table->count)
        return NULL;
    size_t mask = table->capacity - 1;
    for (size_t i = hash & mask; table->entries[i].item; i = (i + 1) & mask)
        if (table->entries[i].hash == hash && match(table->entries[i].item, key))
            return table->entries[i].item;
    return NULL;
}

static void table_place(Table *table, struct TableEntry entry)
{
    size_t mask = table->capacity - 1, i = entry.hash & mask;
    while (table->entries[i].item)
        i = (i + 1) & mask;
    table->entries[i] = entry;
}

void table_add(Table *table, uint64_t hash, void *item)
{
    if (table->count * 2 >= table->capacity) {
        Table old = *table;
        table->capacity = old.capacity ? old.capacity * 2 : 8;
        table->entries = mem_alloc(table->capacity * sizeof *table->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].item)
                table_place(table, old.entries[i]);
        free(old.entries);
    }
    table_place(table, (struct TableEntry){hash, item});
    table->count++;
}

void table_free(Table *table)
{
    free(table->entries);
    *table = (Table){0};
}

static size_t map_home(const Map *map, const void *key)
{
    return hash_mix(0, (uintptr_t)key) & (map->capacity - 1);
}

// The entry that holds `key`, or the empty one where it belongs.
static struct MapEntry *map_entry(const Map *map, const void *key)
{
    size_t i = map_home(map, key);
    while (map->entries[i].key && map->entries[i].key != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->entries[i];
}

void *map_get(const Map *map, const void *key)
{
    return map->count ? map_entry(map, key)->value : NULL;
}

void map_put(Map *map, const void *key, void *value)
{
    if (map->count * 2 >= map->capacity) {
        Map old = *map;
        map->capacity = old.capacity ? old.capacity * 2 : 8;
        map->entries = mem_alloc(map->capacity * sizeof *map->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *map_entry(map, old.entries[i].key) = old.entries[i];
        free(old.entries);
    }
    struct MapEntry *entry = map_entry(map, key);
    map->count += !entry->key;
    *entry = (struct MapEntry){key, value};
}

void map_remove(Map *map, const void *key)
{
    if (!map->count || !map_entry(map, key)->key)
        return;
    size_t mask = map->capacity - 1, hole = (size_t)(map_entry(map, key) - map->entries);
    map->entries[hole] = (struct MapEntry){0};
    map->count--;
    // Entries after the hole may have probed past it, so each is placed again.
    for (size_t i = (hole + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        struct MapEntry moved = map->entries[i];
        map->entries[i] = (struct MapEntry){0};
        *map_entry(map, moved.key) = moved;
    }
}

void map_free(Map *map)
{
    free(map->entries);
    *map = (Map){0};
}

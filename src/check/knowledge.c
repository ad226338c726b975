// knowledge.c: a counted binary trie, in which each branch tests the highest bit where its keys differ.
#include "check/knowledge.h"

#include "support/memory.h"

struct Knowledge {
    uint32_t references, time;
    uint64_t key; // in a branch, any of those below
    uint64_t bit; // 0 in a leaf
    Knowledge *sides[2];
};

static Knowledge *keep(Knowledge *map)
{
    if (map)
        map->references++;
    return map;
}

void knowledge_drop(Knowledge *map)
{
    if (!map || --map->references)
        return;
    knowledge_drop(map->sides[0]);
    knowledge_drop(map->sides[1]);
    free(map);
}

static Knowledge *made(Knowledge fields)
{
    fields.references = 1;
    return memcpy(mem_resize(NULL, sizeof fields), &fields, sizeof fields);
}

// Takes over the two sides.
static Knowledge *branch(uint64_t bit, Knowledge *low, Knowledge *high)
{
    return made((Knowledge){.key = low->key, .bit = bit, .sides = {low, high}});
}

static bool has_sides(const Knowledge *map, Knowledge *const *sides)
{
    return map->sides[0] == sides[0] && map->sides[1] == sides[1];
}

// Gives back one of its arguments wherever it can, since equal pointers are what make later merges short.
static Knowledge *merged(Knowledge *a, Knowledge *b)
{
    if (!a || !b || a == b)
        return keep(a ? a : b);
    if (a->bit < b->bit)
        return merged(b, a);
    uint64_t difference = (a->key ^ b->key) & (a->bit ? ~(2 * a->bit - 1) : UINT64_MAX);
    if (difference) {
        uint64_t bit = UINT64_C(1) << (63 - __builtin_clzll(difference));
        return a->key & bit ? branch(bit, keep(b), keep(a)) : branch(bit, keep(a), keep(b));
    }
    if (!a->bit)
        return keep(a->time >= b->time ? a : b);
    Knowledge *sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = merged(a->sides[i], a->bit == b->bit ? b->sides[i] : !!(b->key & a->bit) == i ? b : NULL);
    if (!has_sides(a, sides) && !has_sides(b, sides))
        return branch(a->bit, sides[0], sides[1]);
    sides[0]->references--;
    sides[1]->references--;
    return keep(has_sides(a, sides) ? a : b);
}

void knowledge_merge(Knowledge **map, Knowledge *other)
{
    Knowledge *result = merged(*map, other);
    knowledge_drop(*map);
    *map = result;
}

void knowledge_add(Knowledge **map, uint64_t key, uint32_t time)
{
    if (time <= knowledge_time(*map, key))
        return;
    Knowledge *leaf = made((Knowledge){.key = key, .time = time});
    knowledge_merge(map, leaf);
    knowledge_drop(leaf);
}

uint32_t knowledge_time(const Knowledge *map, uint64_t key)
{
    while (map && map->bit)
        map = map->sides[!!(key & map->bit)];
    return map && map->key == key ? map->time : 0;
}

// memory.c: allocation that does not fail, and arenas.
#include "support/memory.h"

#include <stdio.h>

enum { CHUNK_SIZE = 32 * 1024 };

struct ArenaChunk {
    struct ArenaChunk *previous;
    _Alignas(16) char data[];
};

static void *granted(void *block)
{
    if (!block) {
        fputs("kiln: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *mem_alloc(size_t size)
{
    return granted(calloc(1, size ? size : 1));
}

void *mem_resize(void *block, size_t size)
{
    return granted(realloc(block, size ? size : 1));
}

char *mem_string(const char *text)
{
    return granted(strdup(text));
}

static char *add_chunk(Arena *arena, size_t size)
{
    struct ArenaChunk *chunk = granted(malloc(sizeof *chunk + size));
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->data;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = align_up(size ? size : 1, 16);
    if (size > CHUNK_SIZE / 4)
        return memset(add_chunk(arena, size), 0, size);
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->end = arena->next + CHUNK_SIZE;
    }
    arena->next += size;
    return memset(arena->next - size, 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        struct ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (Arena){0};
}

void *vec_grow(Arena *arena, void *items, int *capacity, size_t item_size)
{
    size_t used = (size_t)*capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    if (!arena)
        return mem_resize(items, (size_t)*capacity * item_size);
    void *grown = arena_alloc(arena, (size_t)*capacity * item_size);
    return used ? memcpy(grown, items, used) : grown;
}

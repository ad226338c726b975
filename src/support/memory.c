// memory.c: allocation that does not fail, and arenas.
#include "support/memory.h"

#include <stdio.h>

enum { CHUNK_SIZE = 32 * 1024, LEAST_RESERVE = 1 << 20 };

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) // their realloc would copy it
enum { FULL_RESERVE = LEAST_RESERVE };
#else
enum { FULL_RESERVE = 64 << 20 };
#endif

struct ArenaChunk {
    struct ArenaChunk *previous;
    _Alignas(16) char data[];
};

// The reserve belongs to the process, as the heap does. It is never touched, so it takes only address space.
static void *_Atomic reserve;
static atomic_bool is_reserve_full;
static _Thread_local struct {
    atomic_int *word;
    int bit;
} watcher;

void mem_watch(atomic_int *word, int bit)
{
    watcher.word = word;
    watcher.bit = bit;
}

void mem_release_reserve(void)
{
    is_reserve_full = false;
    free(atomic_exchange(&reserve, NULL));
}

// It takes half of the largest block that there is, which leaves the program room to handle its error.
bool mem_refill_reserve(void)
{
    if (is_reserve_full)
        return true;
    mem_release_reserve();
    for (size_t size = FULL_RESERVE; size >= LEAST_RESERVE; size /= 2) {
        void *block = malloc(2 * size);
        if (block) {
            free(atomic_exchange(&reserve, realloc(block, size)));
            is_reserve_full = size == FULL_RESERVE;
            return size == FULL_RESERVE;
        }
    }
    return false;
}

static void *from_reserve(void *block, size_t size)
{
    mem_release_reserve();
    if (watcher.word)
        *watcher.word |= watcher.bit;
    void *granted = realloc(block, size);
    if (granted)
        return granted;
    fflush(NULL);
    fprintf(stderr, "kiln: out of memory, asking for %zu bytes\n", size);
    abort();
}

void *mem_alloc(size_t size)
{
    void *block = calloc(1, MAX_OF(size, 1));
    return LIKELY(block) ? block : memset(from_reserve(NULL, MAX_OF(size, 1)), 0, size);
}

void *mem_resize(void *block, size_t size)
{
    void *moved = realloc(block, MAX_OF(size, 1));
    return LIKELY(moved) ? moved : from_reserve(block, MAX_OF(size, 1));
}

char *mem_string(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(mem_resize(NULL, size), text, size);
}

static char *add_chunk(Arena *arena, size_t size)
{
    struct ArenaChunk *chunk = mem_resize(NULL, sizeof *chunk + size);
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

void arena_rewind(Arena *arena, Arena earlier)
{
    while (arena->chunks != earlier.chunks) {
        struct ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = earlier;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (Arena){0});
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

// memory.h: small allocations, arenas and growable vectors.
//
// These never fail. When the system refuses one, a reserve is given back to it and
// the program is told to stop; they abort only if that is not enough. Sizes that a
// program chooses (arrays, strings) are allocated in object/heap.c, which reports an
// OutOfMemoryError at once.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

void *mem_alloc(size_t size) __attribute__((returns_nonnull)); // zeroed
void *mem_resize(void *block, size_t size) __attribute__((returns_nonnull));
char *mem_string(const char *text) __attribute__((returns_nonnull));

// Has `bit` set in `*word` whenever this thread falls back on the reserve, until the next call. NULL tells nobody.
void mem_watch(atomic_int *word, int bit);
void mem_release_reserve(void);
bool mem_refill_reserve(void); // false if memory is still short

static inline size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

// Zeroed, 16-byte aligned allocations that are all freed together. {0} is an empty arena.
typedef struct {
    struct ArenaChunk *chunks;
    char *next, *end;
} Arena;

void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
void arena_rewind(Arena *arena, Arena earlier); // frees what has been allocated since that copy of it was made
void arena_free(Arena *arena);

#define ARENA_NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (size_t)(count)))

// {0} is an empty vector. One vector grows either on the heap (vec_push, vec_free) or in one arena (vec_push_in).
#define VEC(T)                                                                                                         \
    struct {                                                                                                           \
        T *items;                                                                                                      \
        int count, capacity;                                                                                           \
    }

void *vec_grow(Arena *arena, void *items, int *capacity, size_t item_size) __attribute__((returns_nonnull));

// The item is evaluated first, so computing it may itself push to the vector.
#define vec_push_in(arena, vec, ...)                                                                                   \
    do {                                                                                                               \
        __typeof__(*(vec)->items) pushed_ = __VA_ARGS__;                                                               \
        if ((vec)->count == (vec)->capacity)                                                                           \
            (vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, sizeof pushed_);                            \
        (vec)->items[(vec)->count++] = pushed_;                                                                        \
    } while (0)
#define vec_push(vec, ...) vec_push_in(NULL, vec, __VA_ARGS__)
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

// `item` is a copy of each element in turn. The vector may grow meanwhile; `break` and `continue` work.
#define vec_each(item, vec)                                                                                            \
    for (int item##_at = 0, item##_once = 1; item##_once; item##_once = 0)                                             \
        for (__typeof__(*(vec)->items) item; item##_at < (vec)->count && (item = (vec)->items[item##_at], true);       \
             item##_at++)

// heap.c: the birth and death of counted objects.
#include "object/heap.h"

#include "object/error.h"

#include <sys/mman.h>

enum { CACHE_LINE = 64, PAGE = 4096, HUGE_FROM = 4 << 20, FIRST_TRACKED = 256, MOST_TRACKED = 1 << 30 };

// No request comes near the address space, so sums of sizes can't overflow.
#define MAX_BYTES ((size_t)1 << 46)

// The list may be far larger than the reserve for small allocations.
static bool grow_tracked(Context *cx)
{
    int capacity = MAX_OF(cx->tracked.capacity + cx->tracked.capacity / 2, FIRST_TRACKED);
    Object **grown = capacity < MOST_TRACKED ? realloc(cx->tracked.items, (size_t)capacity * sizeof *grown) : NULL;
    if (grown) {
        cx->tracked.items = grown;
        cx->tracked.capacity = capacity;
    }
    return grown;
}

// An object that there is no room to track is freed as any other, unless it is in a cycle of such objects.
static void track(Context *cx, Object *object)
{
    if (UNLIKELY(cx->tracked.count == cx->tracked.capacity) && !grow_tracked(cx))
        return;
    cx->tracked.items[cx->tracked.count++] = object;
    object->tracked_at = (uint32_t)cx->tracked.count;
    if (cx->tracked.count > cx->next_collection || cx->allocated_bytes > cx->next_collection_bytes)
        cx->attention |= ATTENTION_CYCLES;
}

static void untrack(Context *cx, Object *object)
{
    Object *last = vec_pop(&cx->tracked);
    last->tracked_at = object->tracked_at;
    cx->tracked.items[object->tracked_at - 1] = last;
}

static Object *adopt(Context *cx, Object *object, Type *type, size_t size)
{
    *object = (Object){.type = type, .count = 1};
    cx->live_objects++;
    cx->allocation_count++;
    cx->allocated_bytes += (int64_t)size;
    if (type->may_cycle && type->name->is_mutable)
        track(cx, object);
    return object;
}

Object *object_new(Context *cx, Type *type, size_t size)
{
    Object *object = mem_resize(NULL, sizeof(Object) + size);
    memset(object->data, 0, size);
    return adopt(cx, object, type, size);
}

// NULL only if there is no room even without the garbage.
static Object *allocate_large(Context *cx, size_t bytes, size_t header)
{
    if (bytes >= MAX_BYTES)
        return NULL;
    Object *object = malloc(sizeof(Object) + header + bytes);
    if (LIKELY(object) || !cx->tracked.count)
        return object;
    cycles_collect(cx);
    return malloc(sizeof(Object) + header + bytes);
}

static Value out_of_memory(Context *cx)
{
    mem_release_reserve(); // for whoever handles this
    return throw_new(cx, "OutOfMemoryError", NULL, 0);
}

Value string_new(Context *cx, const char *bytes, size_t length)
{
    Object *object = allocate_large(cx, length, sizeof(StringData) + 1);
    if (!object)
        return out_of_memory(cx);
    Value string = {.type = cx->types.String, .object = adopt(cx, object, cx->types.String, length)};
    StringData *data = string_data(string);
    data->length = (int64_t)length;
    if (bytes)
        memcpy(data->bytes, bytes, length);
    data->bytes[length] = '\0';
    return string;
}

Value memory_new(Context *cx, Type *memory_type, int64_t length)
{
    Value element = memory_type->params[0];
    int64_t bytes, stride = element.type->is_kind ? (int64_t)type_stride(element.as_type) : (int64_t)sizeof(Value);
    if (length < 0 || __builtin_mul_overflow(length, stride, &bytes))
        return throw_message(cx, "ArgumentError",
                             "invalid GenericMemory size: the number of elements is either negative or too large for "
                             "system address width");
    size_t size = (size_t)bytes, slack = size >= 8 * (size_t)CACHE_LINE ? CACHE_LINE : 0;
    Object *object = allocate_large(cx, size, sizeof(MemoryData) + slack);
    if (!object)
        return out_of_memory(cx);
    char *elements = object->data + sizeof(MemoryData);
    if (slack)
        elements += -(uintptr_t)elements % CACHE_LINE;
    if (size >= HUGE_FROM) // first touching a large array page by page costs more than most loops over it
        madvise(elements + -(uintptr_t)elements % PAGE, size - PAGE, MADV_HUGEPAGE);
    if (memory_type->has_values)
        memset(elements, 0, size);
    *(MemoryData *)object->data = (MemoryData){length, elements};
    return (Value){.type = memory_type, .object = adopt(cx, object, memory_type, size)};
}

void object_visit(Context *cx, Object *object, ValueVisitor visit, void *state)
{
    const Type *type = object->type;
    if (!type->has_values)
        return;
    if (type->name == cx->types.MemoryAny->name) {
        MemoryData *data = (MemoryData *)object->data;
        for (int64_t i = 0; i < data->length; i++)
            visit(cx, (Value *)data->elements + i, state);
        return;
    }
    for (int i = 0; i < type->field_count; i++)
        if (!type->fields[i].is_inline)
            visit(cx, (Value *)(object->data + type->fields[i].offset), state);
}

static void release_place(Context *cx, Value *place, void *state)
{
    (void)state;
    release(cx, *place);
}

void object_await_finalizers(Context *cx, Object *object)
{
    object->count++;
    object->has_finalizer = false;
    vec_push(&cx->finalizing, (Value){.type = object->type, .object = object});
    cx->attention |= ATTENTION_FINALIZERS;
}

static void object_free(Context *cx, Object *object)
{
    if (object->type == cx->types.Resource) {
        ResourceData *resource = (ResourceData *)object->data;
        if (resource->destroy)
            resource->destroy(resource->handle);
    }
    object_visit(cx, object, release_place, NULL);
    cx->live_objects--;
    free(object);
}

void object_destroy(Context *cx, Object *object)
{
    if (object->has_finalizer) {
        object_await_finalizers(cx, object);
        return;
    }
    if (object->tracked_at)
        untrack(cx, object);
    if (!object->type->has_values) {
        object_free(cx, object);
        return;
    }
    object->next_dying = cx->dying;
    cx->dying = object;
    if (cx->is_freeing)
        return;
    cx->is_freeing = true;
    while ((object = cx->dying)) {
        cx->dying = object->next_dying;
        object_free(cx, object);
    }
    cx->is_freeing = false;
}

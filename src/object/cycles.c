// cycles.c: frees garbage that only cycles keep alive, by trial deletion.
//
// Every cycle passes through a tracked (mutable) object. Starting from those, the
// references that the reachable objects hold to each other are subtracted from
// their counts. An object with a count left over is held from outside, and so is
// whatever it reaches. The rest is garbage.
#include "object/heap.h"

#include <unistd.h>

enum { BYTES_PER_REFERENCE = 1024 }; // allocated between passes, which keeps their share of the time small

typedef struct {
    VEC(Object *) objects; // all that might be garbage
    VEC(Object *) work;
    int64_t references; // looked at, which is what a pass costs
} Pass;

static Object *candidate(const Value *place)
{
    return place->type && place->type->storage == STORED_COUNTED && place->type->may_cycle ? place->object : NULL;
}

static void subtract(Context *cx, Value *place, void *state)
{
    (void)cx;
    Pass *pass = state;
    Object *object = candidate(place);
    pass->references++;
    if (!object)
        return;
    object->count--;
    if (!object->tracked_at && !object->is_seen) {
        object->is_seen = true;
        vec_push(&pass->objects, object);
    }
}

// Gives back a live object's reference. A count that leaves zero marks its object as live too.
static void revive(Context *cx, Value *place, void *state)
{
    (void)cx;
    Object *object = candidate(place);
    if (object && object->count++ == 0)
        vec_push(&((Pass *)state)->work, object);
}

static void restore(Context *cx, Value *place, void *state)
{
    (void)cx;
    (void)state;
    if (candidate(place))
        place->object->count++;
}

static void clear(Context *cx, Value *place, void *state)
{
    (void)state;
    Value old = *place;
    *place = NO_VALUE;
    release(cx, old);
}

// Leaves the garbage in `work`, and every count as it was.
static void find_garbage(Context *cx, Pass *pass)
{
    vec_each(object, &cx->tracked)
        vec_push(&pass->objects, object);
    vec_each(object, &pass->objects)
        object_visit(cx, object, subtract, pass);
    vec_each(object, &pass->objects) {
        object->is_seen = false;
        if (object->count)
            vec_push(&pass->work, object);
    }
    while (pass->work.count)
        object_visit(cx, vec_pop(&pass->work), revive, pass);
    vec_each(object, &pass->objects)
        if (!object->count)
            vec_push(&pass->work, object);
    vec_each(object, &pass->work)
        object_visit(cx, object, restore, NULL);
}

// Finalizers must see their objects whole, so garbage that has any waits for the next pass.
static bool await_finalizers(Context *cx, const Pass *pass)
{
    bool any = false;
    vec_each(object, &pass->work) {
        if (object->has_finalizer) {
            object_await_finalizers(cx, object);
            any = true;
        }
    }
    return any;
}

// Each list can hold every object, so that the pass needs no memory once it has begun.
static bool begin_pass(Context *cx, Pass *pass)
{
    int most = (int)MIN_OF(MAX_OF(cx->live_objects, 1), INT32_MAX / 2);
    *pass = (Pass){.objects = {malloc((size_t)most * sizeof(Object *)), 0, most},
                   .work = {malloc((size_t)most * sizeof(Object *)), 0, most}};
    return pass->objects.items && pass->work.items;
}

static void plan_next_pass(Context *cx, const Pass *pass)
{
    int64_t most_bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 8;
    cx->next_collection = FIRST_COLLECTION + 2 * (int64_t)cx->tracked.count + (pass->objects.count - pass->work.count);
    cx->next_collection_bytes =
        cx->allocated_bytes + FIRST_COLLECTION_BYTES + MIN_OF(BYTES_PER_REFERENCE * pass->references, most_bytes);
}

void cycles_collect(Context *cx)
{
    Pass pass;
    if (begin_pass(cx, &pass))
        find_garbage(cx, &pass);
    if (!await_finalizers(cx, &pass)) {
        vec_each(object, &pass.work)
            object->count++;
        vec_each(object, &pass.work)
            object_visit(cx, object, clear, NULL);
        vec_each(object, &pass.work)
            release(cx, (Value){.type = object->type, .object = object});
    }
    plan_next_pass(cx, &pass);
    vec_free(&pass.objects);
    vec_free(&pass.work);
    mem_refill_reserve();
}
